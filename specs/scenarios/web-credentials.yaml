version: 1
title: A shared web credential needs its domain, and the user each time (facts 6.9 to 6.11)
ios: 8-26
associated-domains: ['webcredentials:example.com']
items:
  login: {kind: sharedWebCredential, domain: example.com}
  unlisted: {kind: sharedWebCredential, domain: example.org}
steps:
  - add unlisted -> fails prompts=0
  - add login user=cancel -> fails
  - add login -> success prompts=1
  - sync
  - switch-device
  - read login -> success prompts=1
  - delete login -> success prompts=1
