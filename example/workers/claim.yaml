apiVersion: platform.example.org/v1alpha1
kind: WorkerPool
metadata:
  name: notify
  namespace: shop
spec:
  settings: notify-settings
  workers:
  - name: mail
    code: mail.zip
    envVariables:
      BATCH_SIZE: 5
  - name: sms
    code: sms.zip
