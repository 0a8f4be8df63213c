version: 1
title: A context that the app keeps for an item (facts 5.13, 5.15)
ios: 9-26
items:
  seed: {flags: [biometryAny], context: kept}
  other: {flags: [biometryAny]}
steps:
  - add seed -> success
  - add other -> success
  - read seed -> success prompts=1
  - read seed -> success prompts=0
  - read other -> success prompts=1
  # The app replaces the context once it is invalidated, and a restart ends it.
  - invalidate seed
  - read seed -> success prompts=1
  - reboot
  - unlock
  - read seed -> success prompts=1
  # A thief's own code can use it on any item.
  - steal snatcher
  - read other -> fails
  - read other context=seed -> success prompts=0
