target_sources(belay_domain PRIVATE
    classifier.cpp
    failurefacts.cpp
    headline.cpp
    nottaken.cpp
    reading.cpp
    rulepattern.cpp)
