/// Looks successors up in the table of states, and keeps those that some world has yet to reach.
///
/// It makes a pass over all of them for each read that is likely to miss the processor's cache.
/// With no branch in such a pass, the processor waits for many misses at once.
struct Sieve: ~Copyable {
  private struct Lookup: BitwiseCopyable {
    let hash: UInt32
    var state: Int32
    var isConfirmed: Bool = false
  }

  private var lookups: Pile<Lookup> = Pile()

  /// `sources` has the number of each state that was expanded.
  mutating func sift(
    _ candidates: Expansion, from sources: UnsafeBufferPointer<Int32>, in view: SearchView,
    into output: Expansion
  ) {
    lookUp(candidates.keys.start, count: candidates.leads.count, in: view.table)
    let (leads, found): (UnsafePointer<Expansion.Lead>, UnsafePointer<Lookup>) = (
      UnsafePointer(candidates.leads.start), UnsafePointer(lookups.start)
    )
    let table: StateTable.Reader = view.table
    let confirmedAreDone: Bool = !view.hasPartialStates && !view.wantsEveryMove
    var index: Int = 0
    for position: Int in sources.indices {
      var source: Expansion.Source = candidates.sources[position]
      while index < source.end {
        defer { index &+= 1 }
        var lead: Expansion.Lead = leads[index]
        if lead.target == Expansion.unnumbered {
          let lookup: Lookup = found[index]
          if lookup.isConfirmed && confirmedAreDone { continue }
          let key: UnsafePointer<UInt64> = UnsafePointer(candidates.keys.start) + index &* table.width
          let state: Int =
            lookup.isConfirmed || lookup.state < 0
            ? Int(lookup.state) : table.state(in: table.bucket(for: key, hash: lookup.hash))
          if state < 0 {
            output.keys.append(key, count: table.width)
          } else if view.wantsEveryMove
            || (state != sources[position] && view.nodes[state].reached != view.universe)
          {
            lead.target = Int32(truncatingIfNeeded: state)
          } else {
            continue
          }
        }
        output.leads.append(lead)
      }
      source.end = output.leads.count
      output.sources.append(source)
    }
  }

  private mutating func lookUp(
    _ keys: UnsafePointer<UInt64>, count: Int, in table: StateTable.Reader
  ) {
    lookups.keepFirst(0)
    let found: UnsafeMutablePointer<Lookup> = lookups.extend(by: count)
    for index: Int in 0..<count {
      (found + index).initialize(to: Lookup(hash: table.hash(keys + index &* table.width), state: 0))
    }
    // Only brings the buckets into the cache.
    for index: Int in 0..<count {
      found[index].state = Int32(truncatingIfNeeded: table.state(in: found[index].hash & table.mask))
    }
    for index: Int in 0..<count {
      let hash: UInt32 = found[index].hash
      found[index].state = Int32(
        truncatingIfNeeded: table.state(in: table.likelyBucket(for: hash, from: hash)))
    }
    for index: Int in 0..<count {
      let state: Int = Int(found[index].state)
      // State 0 stands in for none. Its key, being in the table, never leads to a vacant bucket.
      found[index].isConfirmed = table.state(max(state, 0), has: keys + index &* table.width)
    }
  }
}
