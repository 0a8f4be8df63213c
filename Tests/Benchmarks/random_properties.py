"""Seeded policies with two to four items of any kind, and one property about them."""
import random

ACL_CLASSES = ["whenUnlocked", "whenUnlockedThisDeviceOnly", "whenPasscodeSetThisDeviceOnly"]
PLAIN_CLASSES = ["whenUnlocked", "afterFirstUnlock", "afterFirstUnlockThisDeviceOnly", "whenPasscodeSetThisDeviceOnly"]
FILE_CLASSES = ["complete", "completeUnlessOpen", "completeUntilFirstUserAuthentication"]
FLAGS = ["biometryAny", "biometryCurrentSet", "userPresence", "devicePasscode", "biometryCurrentSet, or, devicePasscode",
         "applicationPassword"]
EVENTS = ["lock", "unlock", "reboot", "sync", "transfer", "restore new-device", "restore same-device", "backup encrypted",
          "backup icloud", "enroll", "remove-passcode", "change-passcode", "reinstall", "erase", "switch-device",
          "fail-biometry", "wait 5s", "lock briefly", "sync current"]
ITEM_WORDS = ["readable"] * 3 + ["alive"] * 3 + ["inBackup", "inCloud", "onOriginalDevice"]
DEVICE_WORDS = ["locked", "unlocked", "not passcodeSet", "biometryLockedOut", "background"]
OWNERS = ["passcodeSet", "passcodeSet and biometryEnrolled", "not inBackup(a)", "alive(a) implies alive(b)"]


def settings(pick):
    synced = f"synchronizable: true, accessible: {pick.choice(PLAIN_CLASSES[:2])}"
    guarded = f"accessible: {pick.choice(ACL_CLASSES)}, flags: [{pick.choice(FLAGS)}]"
    shares = {
        synced: 21, f"{synced}, kind: key": 7, f"{synced}, write: delete-add": 7,
        guarded: 19, f"{guarded}, context: kept": 6,
        "kind: secureEnclaveKey, flags: [privateKeyUsage, biometryAny]": 6,
        f"kind: file, accessible: {pick.choice(FILE_CLASSES)}": 7, "kind: userDefaults": 5,
        f"accessible: {pick.choice(PLAIN_CLASSES)}": 22,
    }
    return pick.choices(list(shares), list(shares.values()))[0]


def policy(seed):
    pick = random.Random(seed)
    items = {name: settings(pick) for name in "abcd"[:pick.choice([2, 3, 4, 4, 4])]}
    passwords = [name for name, text in items.items() if not text.startswith("kind:")]

    def words(*counts):
        return [f"{pick.choice(['', '', 'not '])}{pick.choice(ITEM_WORDS)}({pick.choice(list(items))})"
                for _ in range(pick.choice(counts))]

    def step():
        if pick.random() < 0.7 or not passwords:
            return pick.choice(EVENTS)
        call = pick.choice(["write", "delete", "read", "add"])
        option = pick.choice(["", "", " context=c", " reuse=10s"]) if call == "read" else ""
        return f"{call} {pick.choice(passwords)}{option}"

    lines = [f"owner: {pick.choice(OWNERS)}"] if pick.random() < 0.3 else []
    lines += ["items:"] + [f"  {name}: {{{text}}}" for name, text in items.items()] + ["properties:", "  p:"]
    if pick.random() < 0.6:
        lines.append(f"    given: {' and '.join(words(1, 2))}")
    if pick.random() < 0.7:
        lines.append(f"    after: {' then '.join(step() for _ in range(pick.choice([1, 1, 2, 3])))}")
    condition = words(2, 3, 4) + pick.sample(DEVICE_WORDS, pick.choice([0, 0, 1]))
    lines.append(f"    {pick.choice(['never'] * 5 + ['possible'])}: {' and '.join(condition)}")
    return "\n".join(lines) + "\n"


def policy_with_owner(seed):
    """Four items, most of them synchronizable, under an owner who names some of them. The property names them all."""
    pick = random.Random(seed)
    items = {name: settings(pick) if pick.random() < 0.25 else f"synchronizable: true, accessible: {pick.choice(PLAIN_CLASSES[:2])}"
             for name in "abcd"}
    named = pick.choice(["a", "a", "ab", "ab", "abc"])

    def word(names, signs=("",)):
        return f"{pick.choice(signs)}{pick.choice(ITEM_WORDS + ['onOriginalDevice'])}({pick.choice(names)})"

    signs, one = ("", "", "not "), pick.choice(named)
    owner = pick.choice([
        f"not ({word(named)} and {word(named, signs)})", f"{word(named)} implies {word(named, signs)}",
        f"alive({one}) implies {pick.choice(['', 'not '])}onOriginalDevice({one})",
        f"alive({one}) implies alive({pick.choice('bcd')})", f"not {word(named)}", f"{word(named)} implies passcodeSet"])
    condition = [word(named, signs) for _ in range(pick.choice([1, 2]))] + [word(name) for name in items if name not in named]
    lines = [f"owner: {owner}", "items:"] + [f"  {name}: {{{text}}}" for name, text in items.items()] + ["properties:", "  p:"]
    if pick.random() < 0.4:
        lines.append(f"    after: {' then '.join(pick.choice(EVENTS) for _ in range(pick.choice([1, 1, 2])))}")
    return "\n".join(lines + [f"    never: {' and '.join(condition)}"]) + "\n"
