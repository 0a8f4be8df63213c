import KeyproofCore
import KeyproofLanguage

/// A policy's `targets`, and the requirements that they imply.
struct TargetsReader {
  let targets: [Target]
  /// One for each target.
  let bundles: [TargetBundle]
  let defaults: OwnDefaults
  let access: TargetAccess

  /// Adds the targets' own copies of defaults to `claims`.
  init(_ node: YAMLNode, claims: inout ClaimReader, app: Entitlements?) throws(DocumentError) {
    var targets: [Target] = []
    for entry in try node.entries("targets as 'name: target' pairs") {
      targets.append(try Target(entry, claims: &claims))
    }
    var bundles: [TargetBundle] = []
    for position in targets.indices {
      bundles.append(try TargetBundle(of: position, among: targets, app: app))
    }
    (self.targets, self.bundles) = (targets, bundles)
    access = TargetAccess(items: claims.items, app: app, targets: targets, bundles: bundles)
    defaults = try OwnDefaults(of: claims.items, among: targets, in: bundles)
    for copy in defaults.items.dropFirst(claims.items.count) { claims.append(copy) }
  }

  /// `policy` has all its items.
  func each(in policy: Policy) -> [TargetRequirements] {
    let (slicer, names): (Slicer, Names) = (Slicer(policy), policy.names())

    return targets.indices.map {
      TargetRequirements(
        position: $0, targets: targets, bundles: bundles, defaults: defaults, access: access,
        names: names,
        slicer: slicer
      )
    }
  }
}
