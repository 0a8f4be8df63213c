import KeyproofCore
import KeyproofLanguage

/// The bundle that a target runs in, which decides its container, its device and its entitlements.
struct TargetBundle {
  /// The position of the target that it is `part-of`, or else its own.
  let holder: Int
  /// The name of that target; nil if the bundle is the app's own.
  let name: String?
  let isOnWatch: Bool
  /// Those that the target or its holder gives.
  let entitlements: Entitlements?

  /// The bundle of `targets[position]`. `app` is the policy's own entitlements.
  init(of position: Int, among targets: [Target], app: Entitlements?) throws(DocumentError) {
    let target: Target = targets[position]
    holder = try target.hostPosition(among: targets) ?? position
    let host: Target = targets[holder]
    // The app's inline groups cannot be compared with a file, so there a target stands for it.
    let isInline: Bool = (host.entitlements ?? target.entitlements).map { $0.file == nil } ?? false
    let ofApp: Entitlements? =
      (app?.file != nil || isInline ? app : nil) ?? targets.first { $0.type == .app }?.entitlements
    name = host.isOwnBundle(besideAppWith: ofApp) ? host.name : nil
    isOnWatch = host.type == .watch
    entitlements = target.entitlements ?? host.entitlements

    if let node: YAMLNode = target.host, let own: Entitlements = target.entitlements,
      let shared: Entitlements = host.entitlements ?? (name == nil ? ofApp : nil),
      own.origin != shared.origin
    {
      throw node.error(
        "one bundle has one set of entitlements, but \(target.name.cited) gives \(own.label) and "
          + "\(host.name.cited) has \(shared.label); leave out one of 'part-of' and "
          + (own.file == nil ? "'groups'" : "'entitlements'")
      )
    }
  }
}

extension Target {
  /// Entitlements other than the app's mark an extension whose kind has no `type`.
  fileprivate func isOwnBundle(besideAppWith app: Entitlements?) -> Bool {
    if type?.hasOwnContainer == true { return true }
    guard let entitlements: Entitlements else { return false }
    return app.map { $0.origin != entitlements.origin } ?? (type == nil)
  }

  fileprivate func hostPosition(among targets: [Target]) throws(DocumentError) -> Int? {
    guard let host: YAMLNode else { return nil }
    let named: String = try host.text("a target's name")
    guard let position: Int = targets.firstIndex(where: { $0.name == named }) else {
      throw host.error(unknownMessage("target", named, among: targets.map(\.name)))
    }
    guard targets[position].host == nil else {
      throw host.error("\(named.cited) has 'part-of' itself; name a target that has none")
    }
    // An intent can be built into any bundle.
    if let type: TargetType, type.hasOwnContainer, type != .intent, type != targets[position].type {
      throw host.error(
        "a target of type '\(type.name)' is a bundle of its own; share its defaults with 'group'")
    }
    return position
  }
}
