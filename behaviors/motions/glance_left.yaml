# Looks to its own left, then back at the child.
look_away: true
keyframes:
  - {t: 0.7, HeadYaw: 45, HeadPitch: 0}
  - {t: 1.5, HeadYaw: 45, HeadPitch: 0}
