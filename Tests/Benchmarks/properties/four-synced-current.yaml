# Four synchronizable items, whose secrets `sync current` compares.
items:
  a: {synchronizable: true}
  b: {synchronizable: true, write: delete-add}
  c: {synchronizable: true, kind: key}
  d: {synchronizable: true, accessible: afterFirstUnlock}
properties:
  p:
    given: alive(a) and alive(b)
    after: sync current then reboot
    never: beforeFirstUnlock and (readable(a) or readable(b) or readable(c) or readable(d))
