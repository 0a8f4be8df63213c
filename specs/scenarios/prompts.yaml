version: 1
title: Allowing, barring and skipping prompts (facts 3.11, 3.12, 3.15 to 3.17, 3.20)
ios: 15-26
items:
  guarded: {flags: [userPresence]}
  plain: {}
steps:
  - add guarded ui=skip -> -50
  - add guarded ui=fail -> success prompts=0
  - add plain -> success
  - read guarded -> success prompts=1
  - read guarded ui=fail -> -25308
  - read guarded ui=skip -> -25300
  - list -> success prompts=1 count=2
  - list user=cancel -> -128
  - list ui=skip -> success prompts=0 count=1
  - update guarded -> success prompts=1
  - background
  - read guarded -> -25308 prompts=0
  - delete guarded -> success prompts=0
  - add guarded -> success prompts=0
  - foreground
  # A new class takes the ACL away.
  - update guarded accessible=whenUnlocked -> success prompts=1
  - read guarded -> success prompts=0
  - lock
  - list ui=skip -> -25308
