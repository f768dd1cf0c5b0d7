# Looks to its own right, then back at the child.
look_away: true
keyframes:
  - {t: 0.7, HeadYaw: -45, HeadPitch: 0}
  - {t: 1.5, HeadYaw: -45, HeadPitch: 0}
