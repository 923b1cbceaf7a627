brunt_test(sharing LINK test_town)
