version: 1
title: Naming a group that the app lacks (facts 3.9, 3.10)
ios: 13-26
groups: [ABCDE12345.ours]
items:
  foreign: {group: ABCDE12345.theirs}
  own: {}
steps:
  - add foreign -> -34018
  - read foreign -> -34018
  - update foreign -> -34018
  - delete foreign -> -34018
  - add own -> success
  - read own app=other -> -25300
