# The flag is assumed.
version: 1
title: A direct transfer moves plain tokens but not those behind biometry
source: https://github.com/freeotp/freeotp-ios/issues/261
ios: 15.2
items:
  plain: {}
  protected: {flags: [userPresence]}
steps:
  - add plain -> success
  - add protected -> success
  - transfer
  - read plain -> success
  - read protected -> fails prompts=0
