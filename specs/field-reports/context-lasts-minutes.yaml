# The flag is assumed. The model has no ten-minute limit: a context outlasts all waits or none.
version: 1
title: An authenticated context reads for minutes, whatever its reuse duration
source: https://github.com/lionheart/openradar-mirror/issues/18941
ios: 9-11
items:
  secret: {flags: [userPresence]}
steps:
  - add secret -> success
  - read secret context=kept reuse=0s -> success prompts=1
  - wait 9m
  - read secret context=kept reuse=0s -> maybe success prompts=0
