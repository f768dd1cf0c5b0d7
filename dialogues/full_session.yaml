title: A full session
languages: [en, fr]
steps:
  welcome: {use: welcome, goto: feelings}
  feelings: {use: feelings, goto: faces}
  faces: {use: copy_my_face, goto: simon}
  simon: {use: simon_says, goto: attention}
  attention: {use: joint_attention, goto: story}
  story: {use: story, goto: quiz}
  quiz: {use: quiz, goto: breathing}
  breathing: {use: breathing, goto: goodbye}
  goodbye: {use: goodbye, end: true}
