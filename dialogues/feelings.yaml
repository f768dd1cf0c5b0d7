# Hands the turn to ALDialog, whose opening depends on the expression that is seen.
title: How are you?
languages: [en, fr]
steps:
  choose:
    if: {when: setting == education, goto: just_ask}
    goto: from_face
  from_face:
    topic: {file: feelings, opening: "face {expression}", timeout: 20}
    end: true
  just_ask:
    topic: {file: feelings, opening: face unsure, timeout: 20}
    end: true
