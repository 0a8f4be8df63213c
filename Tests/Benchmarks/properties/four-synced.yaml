# Four synchronizable items, through a restore and a sync.
items:
  a: {synchronizable: true}
  b: {synchronizable: true}
  c: {synchronizable: true}
  d: {accessible: afterFirstUnlock, synchronizable: true}
properties:
  nothing-before-first-unlock:
    after: restore new-device then sync then reboot
    never: beforeFirstUnlock and (readable(a) or readable(b) or readable(c) or readable(d))
