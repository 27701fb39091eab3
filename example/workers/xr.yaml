# The XR that Crossplane makes of claim.yaml. `crossplane render` takes no claim.
apiVersion: platform.example.org/v1alpha1
kind: XWorkerPool
metadata:
  name: notify
spec:
  claimRef: {apiVersion: platform.example.org/v1alpha1, kind: WorkerPool, namespace: shop, name: notify}
  settings: notify-settings
  workers:
  - name: mail
    code: mail.zip
    envVariables:
      BATCH_SIZE: 5
  - name: sms
    code: sms.zip
