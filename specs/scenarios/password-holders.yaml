version: 1
title: An application password that the app holds, and one that only the user does
ios: 9-26
items:
  by-app: {flags: [applicationPassword], password: app}
  by-user: {flags: [applicationPassword], password: user}
steps:
  - add by-app -> success prompts=0
  - add by-user -> success prompts=1
  - read by-user -> success prompts=1
  - background
  - read by-app -> success prompts=0
  - read by-user -> errSecInteractionNotAllowed
  - foreground
  - steal borrower
  - read by-app -> success prompts=0
  - read by-user -> fails
