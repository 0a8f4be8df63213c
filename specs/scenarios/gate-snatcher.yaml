version: 1
title: A gate and an ACL against a snatcher (fact 5.17)
ios: 9-26
items:
  gated: {gate: evaluatePolicy}
  guarded: {flags: [userPresence]}
steps:
  - add gated -> success
  - add guarded -> success
  - steal snatcher
  - read gated -> success prompts=0
  - read guarded -> fails
