target_sources(belay_domain PRIVATE
    checks.cpp
    decoded.cpp
    documentscan.cpp
    findings.cpp
    keytable.cpp
    knownsecrets.cpp
    mask.cpp
    namedvalue.cpp
    numbers.cpp
    redactor.cpp
    ruleset.cpp
    shapes.cpp
    textscan.cpp
    valueshape.cpp)
