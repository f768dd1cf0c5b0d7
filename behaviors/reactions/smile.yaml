when: {cue: smile}
say:
  en:
    - I see a smile!
    - What a lovely smile!
  fr:
    - Je vois un sourire !
    - Quel joli sourire !
motion: [cheer, bounce]
eyes: yellow
cooldown: 10
# Elsewhere happiness.yaml answers a smile.
settings: [education]
