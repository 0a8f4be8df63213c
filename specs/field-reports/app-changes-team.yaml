# Under a new team ID the app is another app to the keychain.
version: 1
title: Items in the default group are out of reach once the app belongs to another team
source: https://github.com/auth0/SimpleKeychain/issues/93
ios: 15-26
items:
  session: {}
steps:
  - add session -> success
  - read session app=other -> fails
