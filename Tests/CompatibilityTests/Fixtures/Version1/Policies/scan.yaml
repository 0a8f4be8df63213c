# Made by keyproof scan: 5 items and 1 unresolved site in 1 Swift file.
# A * in a name stands for text that is only known at run time.
# Each item has one promise to start from. Add what you expect of it.
version: 1
items:
  # App/Store.swift:15
  session-token:
    accessible: afterFirstUnlock
    expect:
      survives: [change-passcode]
  # App/Store.swift:19, through KeychainAccess
  first:
    accessible: whenUnlocked
    service: app
    write: update-all
    expect:
      survives: [change-passcode]
  # App/Store.swift:20, through keychain-swift
  app-second:
    accessible: whenUnlocked
    account: app.second
    write: delete-add
    expect:
      survives: [change-passcode]
  # App/Store.swift:21, through SimpleKeychain
  third:
    accessible: afterFirstUnlock
    service: app
    expect:
      survives: [change-passcode]
  # App/Store.swift:22, through Valet
  fourth:
    accessible: whenUnlocked
    service: "* (whenUnlocked)"
    match: accessible
    expect:
      survives: [change-passcode]

# Write an item for each site below, and put '// keyproof: NAME' at the site.
# 'scan --check' accepts the sites that are listed here.
# unresolved: App/Store.swift:25 in saveAnything(): its attributes are not known
