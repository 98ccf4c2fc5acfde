"""Where inputs come from: generators, case families, real data sets and users' tables."""
