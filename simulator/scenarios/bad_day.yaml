# A willing child, and a robot with one trouble after another.
people:
  child:
    answering: {from_vocabulary: true, prefer: [yes, oui]}
faults:
  - {kind: refuse_connect}
  - {kind: stale_vocabulary}
  - {kind: wrong_clock}
  - {kind: null_frames, at_s: 5, for_s: 2}
  - {kind: slow_link, at_s: 10, for_s: 10}
  - {kind: drop_link, at_s: 25, for_s: 3}
  - {kind: awareness_returns, at_s: 35}
  - {kind: freeze, at_s: 45, for_s: 4}
  - {kind: reboot, at_s: 55, for_s: 5}
  - {kind: hot_joints, at_s: 70, for_s: 10}
  - {kind: low_battery, at_s: 85}
  - {kind: fall, at_s: 95, for_s: 10}
