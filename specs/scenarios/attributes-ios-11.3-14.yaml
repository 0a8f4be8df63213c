version: 1
title: Whether finding a protected item's attributes prompts (fact 3.14)
ios: 11.3-14
items:
  guarded: {flags: [userPresence]}
steps:
  - add guarded -> success
  - find guarded -> success prompts=0
  - list -> success prompts=0 count=1
