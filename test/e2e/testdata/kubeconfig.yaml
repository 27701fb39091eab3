apiVersion: v1
kind: Config
current-context: e2e
contexts:
- {name: e2e, context: {cluster: e2e, user: admin}}
clusters:
- {name: e2e, cluster: {server: "$URL", certificate-authority-data: "$CA"}}
users:
- {name: admin, user: {token: "$TOKEN"}}
