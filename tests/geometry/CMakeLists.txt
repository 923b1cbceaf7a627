brunt_test(geometry)
