apiVersion: iam.aws.upbound.io/v1beta1
kind: Role
metadata:
  name: role
spec:
  forProvider:
    assumeRolePolicy: |
      {
        "Version": "2012-10-17",
        "Statement": [{"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}]
      }
    managedPolicyArns:
    - arn:aws:iam::aws:policy/service-role/AWSLambdaSQSQueueExecutionRole
