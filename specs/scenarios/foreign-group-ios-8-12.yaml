version: 1
title: Naming a group that the app lacks (facts 3.9, 3.10)
ios: 8-12
groups: [ABCDE12345.ours]
items:
  foreign: {group: ABCDE12345.theirs}
  own: {}
steps:
  - add foreign -> -34018
  - read foreign -> -25300
  - update foreign -> -25300
  - delete foreign -> -25300
  - add own -> success
  - read own app=other -> -25300
