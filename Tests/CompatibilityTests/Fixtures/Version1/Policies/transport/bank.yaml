# A banking app with a web view, an image host without TLS and one partner on an old version.
version: 1
ios: 15-26
transport:
  plist: Info.plist
  no-cleartext: [bank.example, "*.bank.example"]
  forward-secrecy: "*.bank.example"
  minimum-tls:
    version: 1.2
    loads: [app, media]
    except: [legacy.partner.example, images.example, "*.images.example", local names, all addresses]
  reachable:
    - https://api.bank.example/
    - {url: "https://legacy.partner.example/", tls: 1.1}
  unreachable: http://legacy.partner.example/
