# Nods twice.
keyframes:
  - {t: 0.3, HeadPitch: 12}
  - {t: 0.6, HeadPitch: -4}
  - {t: 0.9, HeadPitch: 12}
