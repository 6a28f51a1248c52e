target_sources(belay_domain PRIVATE mask.cpp redactor.cpp)
