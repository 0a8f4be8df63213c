extension Wrapper {
  /// How an app's Swift source uses a library, for the scanner.
  package struct SwiftAPI: Sendable {
    /// A type through which an app stores items. A value of it is called a store.
    package struct StoreType: Sendable {
      package let name: String
      /// The class is made part of the service, so each class has rows of its own.
      package let putsClassInService: Bool
      /// The library's own key that its items have.
      package var ownKey: String?
    }

    /// What an argument says about the items of a store.
    package enum Role: Sendable {
      case service, group, accessible, flags, synchronizable, keyPrefix
      /// Stands for the service, and makes the items internet passwords.
      case server
      /// What a factory needs: the service unless one is given, and the group if it is shared.
      case identifier
      /// A dictionary that the library adds to its queries.
      case attributes
      /// Nothing that is modelled.
      case ignored
    }

    package struct Parameter: Sendable {
      package let label: String
      package let role: Role
      /// Its type, where an app's own extensions of that type should be found.
      package let type: String?
      /// The library's own key that items have if the store is made with this label.
      package let ownKey: String?

      init(_ label: String, _ role: Role, type: String? = nil, ownKey: String? = nil) {
        (self.label, self.role, self.type, self.ownKey) = (label, role, type, ownKey)
      }
    }

    /// A method that returns a copy of a store with something changed.
    package struct Modifier: Sendable {
      /// The method's name as the label, with the role and type of its first argument.
      package let first: Parameter
      package let others: [Parameter]
    }

    /// How a store is made.
    package enum Construction: Sendable {
      case initializer
      /// An initialiser, or one of these static properties for a store with all the defaults.
      case initializerOrShared([String])
      /// Static methods whose names end in `suffix`. One whose name holds `sharedWord` sets the
      /// group, and one that starts with `cloudPrefix` synchronises. The first two are in lower
      /// case, and match either case.
      case factories(suffix: String, sharedWord: String, cloudPrefix: String)
    }

    /// Methods that take an item's key.
    package struct Methods: Sendable {
      package let names: [String]
      /// Their lists of labels, such as `_:forKey:`.
      package let labels: [String]
    }

    /// How a call tells the app what came of it.
    package enum Report: Sendable {
      /// Nil or empty for any failure.
      case optional
      /// False for any failure.
      case flag
      /// Nil or empty if the item is missing; any other failure throws.
      case optionalOrThrows
      /// False if the item is missing; any other failure throws.
      case flagOrThrows
      /// Any failure throws, with an error of its own for a missing item.
      case throwing
    }

    /// A method, subscript or property that reads or deletes.
    package struct Query: Sendable {
      package enum Effect: Sendable { case readsSecret, looks, deletes }

      package let effect: Effect
      package let methods: Methods
      package let report: Report
      /// False if it is about all the items of its store.
      package let takesKey: Bool

      init(
        _ effect: Effect, _ names: [String], _ labels: [String], _ report: Report,
        takesKey: Bool = true
      ) {
        (self.effect, self.report, self.takesKey) = (effect, report, takesKey)
        methods = Methods(names: names, labels: labels)
      }
    }

    package let module: String
    /// The library's main type comes first.
    package let types: [StoreType]
    /// In lower case. A variable whose name holds it is likely to be a store.
    package let variableWord: String
    package let construction: Construction
    /// All that a store can be made with. Of two with one role, the earlier counts.
    package let parameters: [Parameter]
    package let modifiers: [Modifier]
    /// Whether a store's `synchronizable` can be set through any reference to it.
    package let isChangedInPlace: Bool
    /// The methods that store an item.
    package let writers: Methods
    /// The labels of each subscript that stores an item.
    package let subscripts: [String]
    /// Where two have one name and labels, the second is an older version's, which does not throw.
    package let queries: [Query]
    /// The label of an item's key, where it has one.
    package let keyLabel: String
    /// The argument by which a single write chooses its class.
    package let classOfWrite: Parameter?
    /// Types whose static members are classes or flags.
    package let optionTypes: [String]
    /// Those of them that are option sets.
    package let optionSets: [String]
    /// Methods that store a shared web credential.
    package let webCredentialWriters: [String]
    /// Pieces of text that together show a copy of its main type, with its defaults unchanged.
    /// Empty if a copy has few enough paths to be read as source.
    package let marksOfCopy: [String]
  }
}
