# Shakes the head gently.
keyframes:
  - {t: 0.35, HeadYaw: 14}
  - {t: 0.8, HeadYaw: -14}
  - {t: 1.25, HeadYaw: 12}
