import SwiftSyntax

/// How the system comes to run a piece of code.
enum EntryPoint: Hashable, CaseIterable {
  case notificationService, callPush, backgroundTask, vpn, widget, intent
  /// The start of the app, which may be prewarmed or woken.
  case launch
  /// A library's code that no app in sight calls.
  case libraryClient
  /// An object that is no screen, and whose maker was not found. Most such are made at launch.
  case unseenMaker
  /// The code has made sure that protected data is available.
  case protectedData
  /// A screen, a tap, or code with no known caller.
  case foreground

  /// The `type` of a policy's target.
  var targetType: String {
    switch self {
    case .notificationService: "notification-service"
    case .callPush: "call-push"
    case .backgroundTask: "background-task"
    case .vpn: "vpn"
    case .widget: "widget"
    case .intent: "intent"
    case .launch, .libraryClient, .unseenMaker, .protectedData, .foreground: "app"
    }
  }

  /// The `runs` that narrows that type.
  var condition: String? {
    switch self {
    case .protectedData: "protectedDataAvailable"
    case .foreground: "foreground"
    default: nil
    }
  }

  /// Why such code runs on a locked phone, where that is not plain. It follows a sentence.
  var remark: String {
    self == .launch ? " iOS can launch any app while the phone is locked, to prewarm it." : ""
  }

  var subject: String {
    switch self {
    case .notificationService: "The notification service extension"
    case .callPush: "An incoming call"
    case .backgroundTask: "Background work"
    case .vpn: "The network extension"
    case .widget: "The widget"
    case .intent: "An intent"
    case .launch: "The app's launch"
    case .libraryClient: "An app that calls this library at launch"
    case .unseenMaker, .protectedData, .foreground: "The app"
    }
  }
}

extension EntryPoint {
  /// By a method's name and labels, or how they begin.
  private static let methods: [(signature: String, entry: EntryPoint)] = [
    ("application(_:didFinishLaunchingWithOptions:", .launch),
    ("application(_:willFinishLaunchingWithOptions:", .launch),
    ("applicationDidFinishLaunching(", .launch),
    ("scene(_:willConnectTo:", .launch), ("application(_:configurationForConnecting:", .launch),
    ("application(_:didReceiveRemoteNotification:fetchCompletionHandler:", .backgroundTask),
    ("application(_:performFetchWithCompletionHandler:", .backgroundTask),
    ("application(_:handleEventsForBackgroundURLSession:", .backgroundTask),
    ("urlSessionDidFinishEvents(forBackgroundURLSession:", .backgroundTask),
    ("centralManager(_:willRestoreState:", .backgroundTask),
    ("locationManager(_:didEnterRegion:", .backgroundTask),
    ("locationManager(_:didExitRegion:", .backgroundTask),
    ("locationManager(_:didVisit:", .backgroundTask),
    ("templateApplicationScene(_:didConnect:", .backgroundTask),
    ("pushRegistry(_:didReceiveIncomingPushWith:", .callPush),
    ("didReceive(_:withContentHandler:", .notificationService),
    ("serviceExtensionTimeWillExpire(", .notificationService),
    ("startTunnel(options:", .vpn), ("startProxy(options:", .vpn),
    ("didReceiveLocationPushPayload(", .backgroundTask),
    ("incomingPushResult(channelManager:", .callPush),
    ("getTimeline(", .widget), ("timeline(for:in:", .widget),
    ("applicationProtectedDataDidBecomeAvailable(", .protectedData),
  ]

  /// The system makes a value of a type with this parent when it starts the process.
  private static let principals: [String: EntryPoint] = [
    "UIApplicationDelegate": .launch, "App": .launch, "WKApplicationDelegate": .launch,
    "WKExtensionDelegate": .launch, "UNNotificationServiceExtension": .notificationService,
    "NEPacketTunnelProvider": .vpn, "NEAppProxyProvider": .vpn, "NEDNSProxyProvider": .vpn,
    "NEAppPushProvider": .vpn, "INExtension": .intent,
  ]

  /// Nil unless the system calls this declaration, or runs its initial value, by itself.
  init?(_ declaration: Declaration, in program: SourceProgram) {
    let signature: String = declaration.signature
    if declaration.kind == .function,
      let method = Self.methods.first(where: { signature.hasPrefix($0.signature) })
    {
      self = method.entry
      return
    }
    guard let owner: String = declaration.owner else { return nil }
    let parents: [String] = program.lineage(of: owner).dropFirst().map(simpleName)
    if declaration.kind == .initializer || declaration.isSetAtBirth,
      let entry: EntryPoint = parents.lazy.compactMap({ Self.principals[$0] }).first
    {
      self = entry
    } else if declaration.type?.trimmedDescription == "UIBackgroundFetchResult",
      declaration.name == "application"
    {
      // The async forms of the methods for a silent push and for background fetch.
      self = .backgroundTask
    } else if declaration.name == "currentValue",
      parents.contains(where: { $0.hasSuffix("ControlValueProvider") })
    {
      self = .widget
    } else if signature == "main(" && declaration.isStatic {
      self = .launch
    } else if signature == "perform(" && parents.contains(where: { $0.hasSuffix("Intent") }) {
      self = program.intentNeedsUnlocking(owner) ? .foreground : .intent
    } else if ["handle(intent:", "confirm(intent:"].contains(where: signature.hasPrefix),
      parents.contains(where: { $0.hasSuffix("IntentHandling") })
    {
      let intent: String = declaration.parameters[0].type.trimmedDescription
      self = program.modules.restricts(intent: intent) ? .protectedData : .intent
    } else {
      return nil
    }
  }

  /// Nil unless the system runs the closure of this call in the background.
  init?(handedTo call: Call) {
    guard
      call.name == "register" && call["forTaskWithIdentifier"] != nil
        || ["backgroundTask", "HKObserverQuery"].contains(call.name)
        || call.name == "addTarget" && call.base?.lastName?.hasSuffix("Command") == true
    else { return nil }
    self = .backgroundTask
  }
}

extension SourceProgram {
  /// Whether it runs when an object is made that is no part of a screen.
  func setsUpService(_ declaration: Declaration) -> Bool {
    guard let owner: String = declaration.owner,
      declaration.kind == .initializer || declaration.isSetAtBirth
    else { return false }
    return !isScreen(owner)
  }

  /// Going by the names of the type and its parents.
  func isScreen(_ type: String?) -> Bool {
    lineage(of: type ?? "").contains {
      ["view", "controller", "cell", "model", "preview", "previews"].contains(words(of: $0).last)
    }
  }

  fileprivate func intentNeedsUnlocking(_ type: String) -> Bool {
    lineage(of: type).flatMap(declarations(of:)).flatMap(\.members).contains { member in
      let text: String = member.node.trimmedDescription
      return switch member.name {
      case "openAppWhenRun": text.contains("true")
      case "supportedModes": text.contains("foreground") && !text.contains("background")
      case "authenticationPolicy": text.contains(".requires")
      default: false
      }
    }
  }
}

extension Declaration {
  /// `name(label:_:`, with no closing bracket.
  var signature: String { name + "(" + parameters.map { $0.firstName.name + ":" }.joined() }

  /// A stored property whose initial value is worked out when its owner is made.
  var isSetAtBirth: Bool {
    guard isStored, !isStatic, owner != nil else { return false }
    let written: VariableDeclSyntax? = statement?.as(VariableDeclSyntax.self)
    return written?.modifiers.contains { $0.name.text == "lazy" } != true && !has("StateObject")
  }

  func has(_ attribute: String) -> Bool {
    statement?.as(VariableDeclSyntax.self)?.attributes.contains { Call($0)?.name == attribute }
      == true
  }
}
