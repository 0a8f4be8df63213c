version: 1
title: Whether finding a protected item's attributes prompts (fact 3.14)
ios: 15-26
items:
  guarded: {flags: [userPresence]}
steps:
  - add guarded -> success
  - find guarded -> success prompts=1
  - list -> success prompts=1 count=1
