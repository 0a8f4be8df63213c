# Reads that reuse an unlock, so that time passes by the second.
items:
  a: {flags: [biometryAny]}
  b: {flags: [biometryCurrentSet]}
  c: {synchronizable: true}
  d: {}
properties:
  p: {given: alive(c) and alive(d), after: read a reuse=30s then read b reuse=300s then reboot, never: beforeFirstUnlock and readable(a)}
