exec storefront --url "${PUBLIC_URL}"
