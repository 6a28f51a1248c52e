target_sources(belay_domain PRIVATE)
