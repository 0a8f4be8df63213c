import SwiftSyntax

/// Methods that the system calls on a locked phone only in some apps, or only at times.
extension CallGraph {
  /// By how a method's signature begins, the background mode that keeps its calls coming.
  private static let modes: [(signature: String, mode: String)] = [
    ("locationManager(_:didUpdateLocations:", "location"),
    ("peripheral(_:didUpdateValueFor:", "bluetooth-central"),
    ("centralManager(_:didConnect:", "bluetooth-central"),
    ("peripheralManager(_:didReceive", "bluetooth-peripheral"),
  ]

  private static let wokenTypes: Set<String> = [
    "CXCallDirectoryProvider", "CKSyncEngineDelegate", "DeviceActivityMonitor",
    "ILMessageFilterQueryHandling",
    "NSFileProviderExtension", "NSFileProviderReplicatedExtension", "NSFileProviderEnumerator",
  ]

  /// Nil unless the system may call this method while the phone is locked.
  func wake(by method: Declaration) -> (entry: EntryPoint, doubt: String?)? {
    let signature: String = method.signature
    if let needed = Self.modes.first(where: { signature.hasPrefix($0.signature) }) {
      return program.modules.hasBackgroundMode(needed.mode) ? (.backgroundTask, nil) : nil
    }
    let parents: [String] = program.lineage(of: method.owner ?? "").dropFirst().map(simpleName)
    if signature.hasPrefix("session(_:didReceive") {
      return (
        .backgroundTask,
        signature.contains("Message")
          ? nil : "what a watch transfers may wait until the app is opened"
      )
    }
    if ["CXAnswerCallAction", "CXEndCallAction"].contains(
      method.parameters.last?.type.trimmedDescription)
      || signature == "provider(_:didActivate:"
    {
      return (.callPush, nil)
    }
    if method.isOverride,
      parents.contains(where: { $0.hasPrefix("NE") && $0.hasSuffix("Provider") })
    {
      // The app sends these messages, so it is in front.
      return method.name == "handleAppMessage" ? nil : (.vpn, nil)
    }
    if method.kind == .function, !method.isPrivate,
      let parent: String = parents.first(where: Self.wokenTypes.contains)
    {
      return (.backgroundTask, "iOS calls a \(parent) on a locked phone only at times")
    }
    if signature.hasPrefix("userNotificationCenter(_:didReceive:"), hasLockScreenAction {
      return (.backgroundTask, "only a notification's action runs it on a locked phone, and no tap")
    }
    if signature == "didReceive(_:",
      parents.contains("UNNotificationContentExtension")
    {
      return (.backgroundTask, "a locked phone shows this only if the user allows previews")
    }
    if method.name == "urlSession",
      program.file(of: method.node).clues.contains(.call("background", opening: "withIdentifier"))
    {
      return (.backgroundTask, nil)
    }
    if signature.hasPrefix("entities("),
      parents.contains(where: { $0.hasSuffix("Query") })
    {
      return (.intent, "the intent or widget that asks for this entity may not run locked")
    }
    if method.namesBackgroundWork {
      return (.backgroundTask, "only its name says that a library calls this in the background")
    }
    return method.loadsFirstScreen
      ? (.launch, "only its name says that a storyboard shows this screen first") : nil
  }

  private var hasLockScreenAction: Bool {
    ["UNNotificationAction", "UNTextInputNotificationAction"].flatMap { program.calls(named: $0) }
      .contains { action in
        let options: String = action["options"]?.trimmedDescription ?? ""
        return !options.contains("foreground") && !options.contains("authenticationRequired")
      }
  }
}

extension Declaration {
  fileprivate var namesBackgroundWork: Bool {
    let named: [String] = words(of: name)
    return kind == .function && owner != nil && !isPrivate
      && ["perform", "handle", "run"].contains(named.first)
      && named.contains("background")
      && parameters.last?.type.all(FunctionTypeSyntax.self).isEmpty == false
  }

  fileprivate var loadsFirstScreen: Bool {
    let hints: Set<String> = ["launch", "splash", "root", "initial", "startup"]
    return name == "viewDidLoad" && !hints.isDisjoint(with: words(of: owner ?? ""))
  }
}
