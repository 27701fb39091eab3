apiVersion: platform.example.org/v1alpha1
kind: Mailroom
metadata:
  name: mail
spec:
  tenants: [blue, green]
