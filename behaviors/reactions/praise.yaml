# The console's Praise button.
say:
  en:
    - Well done!
    - Great trying!
    - You are doing so well!
  fr:
    - Bravo !
    - Bel effort !
    - Tu te débrouilles très bien !
motion: [clap, cheer]
eyes: green
