brunt_test(base LINK brunt::threads)
