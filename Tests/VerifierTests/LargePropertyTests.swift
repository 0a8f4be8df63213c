import TestSupport
import Testing

/// Properties with far too many states to store. The limit keeps a search that tries from taking minutes.
struct LargePropertyTests {
  private func verdicts(of property: String, items: String, limit: Int) throws -> [String] {
    let policy = "items: {\(items)}\nproperties: {p: {\(property)}}"
    return try TemporaryFolder(policy: policy).verify("--max-states=\(limit)").report.verdicts
  }

  @Test(arguments: [
    ("after: restore new-device, never: onOriginalDevice(a)", "proved"),
    ("after: transfer then sync, never: onOriginalDevice(a) or onOriginalDevice(b)", "proved"),
    ("given: onOriginalDevice(a), after: reboot, always: onOriginalDevice(a)", "proved"),
    (
      "given: onOriginalDevice(a), after: sync, never: alive(a) and not onOriginalDevice(a)",
      "violated"
    ),
    ("never: onOriginalDevice(a) and not alive(a)", "proved"),
  ])
  func theOriginOfASyncedItemIsDecided(property: String, verdict: String) throws {
    let items = "a: {synchronizable: true}, b: {synchronizable: true, kind: key}"
    #expect(try verdicts(of: property, items: items, limit: 200_000) == [verdict])
  }

  @Test func aPromiseThatRestsOnAnOwnersOriginsIsDecided() throws {
    let policy = """
      owner: alive(a) implies onOriginalDevice(a)
      items: {a: {synchronizable: true}}
      properties: {p: {given: alive(a), after: lock, always: onOriginalDevice(a)}}
      """
    let report = try TemporaryFolder(policy: policy).verify("--max-states=50000").report
    #expect(report.verdicts == ["proved"])
  }

  @Test(arguments: [
    ("not (alive(a) and onOriginalDevice(a))", "never: inCloud(a) and alive(b) and alive(c)"),
    ("not (readable(a) and alive(a))", "never: alive(a) and readable(b) and readable(c)"),
  ])
  func aProofThatRestsOnWhatAnOwnerOnceRuledOutIsFound(owner: String, property: String) throws {
    let policy = """
      owner: \(owner)
      items: {a: {synchronizable: true}, b: {synchronizable: true}, c: {synchronizable: true}}
      properties: {p: {\(property)}}
      """
    let report = try TemporaryFolder(policy: policy).verify("--max-states=200000").report
    #expect(report.verdicts == ["proved"])
  }

  @Test func aSealStopsAThiefBesideAnOwnersItem() throws {
    let policy = """
      owner: not (onOriginalDevice(a) and inCloud(a))
      items:
        a: {synchronizable: true}
        b: {synchronizable: true, expect: {safe-from: backup-finder}}
      """
    let report = try TemporaryFolder(policy: policy).verify("--max-states=50000").report
    #expect(report.verdicts == ["proved"])
  }

  @Test(arguments: ["sync", "sync current"]) func iCloudHoldsAnItemAfter(step: String) throws {
    let property = "after: \(step), always: alive(a) implies inCloud(a)"
    #expect(
      try verdicts(of: property, items: "a: {synchronizable: true}", limit: 50_000) == ["proved"])
  }

  @Test func aReusedUnlockAddsNoStateOfThePhone() throws {
    let property = "after: read a reuse=300s then reboot, never: beforeFirstUnlock and readable(a)"
    #expect(try verdicts(of: property, items: "a: {flags: biometryAny}", limit: 1000) == ["proved"])
  }
}
