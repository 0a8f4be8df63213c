version: 1
title: "`read note context=c` can give errSecAuthFailed (-25293), not `success`."
ios: 26
items:
  note:
    accessible: whenUnlocked
    flags: [biometryCurrentSet]
steps:
  - add note -> success
  - read note context=c -> success
  - invalidate c -> success
  - read note context=c -> errSecAuthFailed
violates:
  id: a-context-is-reused
  policy: "../Policies/faulty.yaml"
  given: readable(note)
  after: read note context=c then invalidate c then read note context=c -> success
