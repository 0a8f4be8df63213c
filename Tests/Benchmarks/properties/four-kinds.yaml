# An enclave key, a file, a default and a synchronizable item.
items:
  a: {kind: secureEnclaveKey, flags: [privateKeyUsage, biometryAny]}
  b: {kind: file, accessible: completeUnlessOpen}
  c: {kind: userDefaults}
  d: {synchronizable: true}
properties:
  nothing-before-first-unlock:
    never: beforeFirstUnlock and (readable(a) or readable(b) or readable(c) or readable(d))
