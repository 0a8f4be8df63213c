name: Chat
options:
  deploymentTarget: {iOS: "17.0"}
targets:
  Chat:
    type: application
    platform: iOS
    sources: [App, Shared]
    settings: {PRODUCT_BUNDLE_IDENTIFIER: com.example.chat}
    entitlements:
      path: App/Chat.entitlements
      properties:
        keychain-access-groups: [$(AppIdentifierPrefix)com.example.chat.shared]
  Notifications:
    type: app-extension
    platform: iOS
    sources: [Notifications, Shared]
    settings: {PRODUCT_BUNDLE_IDENTIFIER: com.example.chat.notifications}
    info:
      path: Notifications/Info.plist
      properties:
        NSExtension: {NSExtensionPointIdentifier: com.apple.usernotifications.service}
    entitlements:
      path: Notifications/Notifications.entitlements
      properties:
        keychain-access-groups: [$(AppIdentifierPrefix)com.example.chat.shared]
