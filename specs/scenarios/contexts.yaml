version: 1
title: Keeping a context, invalidating it, and reusing an unlock (facts 5.13, 5.15, 5.16)
ios: 9-26
items:
  guarded: {flags: [biometryAny]}
steps:
  - add guarded -> success
  - evaluate biometrics context=kept -> success prompts=1
  - read guarded context=kept -> success prompts=0
  - read guarded -> success prompts=1
  - invalidate kept
  - evaluate biometrics context=kept -> -10
  - read guarded context=kept -> -25293 prompts=0
  - evaluate owner context=open user=app-cancel -> -9
  # Only a biometric unlock counts, and for 300 seconds at most.
  - lock
  - unlock
  - read guarded reuse=60s -> success prompts=1
  - lock
  - unlock biometry
  - read guarded -> success prompts=1
  - wait 300s
  - read guarded reuse=10m -> success prompts=0
  - wait 1s
  - read guarded reuse=10m -> success prompts=1
