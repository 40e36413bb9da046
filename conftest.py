pytest_plugins = ["tests.fixtures", "tests.loopback.fixtures"]
