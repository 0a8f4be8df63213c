# Made by keyproof import. Each item has one promise to start from.
# Note: a dump does not show which items are synchronizable; add 'synchronizable: true' to those that are
version: 1
items:
  token:
    accessible: afterFirstUnlock
    group: ABCDE12345.app
    service: app
    expect:
      survives: [change-passcode]
