# Brings the arms back from a held pose.
keyframes:
  - {t: 0.4}
