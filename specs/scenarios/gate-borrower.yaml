version: 1
title: A gate and an ACL against a borrower (fact 5.17)
ios: 9-26
items:
  gated: {gate: evaluatePolicy}
  guarded: {flags: [userPresence]}
steps:
  - add gated -> success
  - add guarded -> success
  - steal borrower
  - read gated -> fails
  - read guarded -> fails
