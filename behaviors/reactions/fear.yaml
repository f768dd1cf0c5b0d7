when: {expression: fear}
say:
  en:
    - Are you worried? I am a gentle robot.
    - Is something scary? We can take our time.
  fr:
    - Tu as un peu peur ? Je suis un robot tout doux.
    - Quelque chose t'inquiète ? Prenons notre temps.
motion: calm
eyes: pink
cooldown: 25
after: 1.5
