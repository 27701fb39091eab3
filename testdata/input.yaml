shared:
- &map "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"

scenarios:
- {name: AnotherKind, input: {kind: Resources}, fails: true}
- {name: AnUnknownField, input: {env: [{select: {knd: x}}]}, fails: true}
- {name: AFieldInTheWrongCase, input: {Stock: true}, fails: true}
- {name: AFieldOfTheWrongType, input: {env: {from: [A=s3cret]}}, fails: true}
- {name: AnUnknownEnumValue, input: {env: [{toFieldPath: a, format: List}]}, fails: true}
- {name: AFileThatIsNotText, input: {files: {a.yaml: {password: s3cret}}}, fails: true}
- {name: AnAbsolutePath, input: {files: {/a.yaml: *map}}, fails: true}
- {name: APathThatClimbs, input: {files: {a/../../b.yaml: *map}}, fails: true}
- {name: OnePathSpeltTwice, input: {files: {a.yaml: *map, ./a.yaml: *map}}, fails: true}
- {name: HalfAKind, input: {kinds: [{kind: Worker}]}, fails: true}
- {name: ASourceOfNoType, input: {sources: [{at: a}]}, fails: true}
- {name: AClaimCannotChooseASource, input: {sources: [{directory: "${xr.spec.dir}"}]}, fails: true}
- {name: ADirectoryWithoutARoot, input: {sources: [{directory: a}]}, fails: true}
- {name: AnArtifactByTag, input: {sources: [{oci: {ref: "localhost/a:v1"}}]}, fails: true}
- {name: TwoRoots, input: {files: {kustomization.yml: "resources: []"}, kustomization: {resources: []}}, fails: true}
- {name: NoRoot, input: {files: {a/kustomization.yaml: "resources: []", b/Kustomization: "resources: []"}}, fails: true}
- {name: ARootThatNamesNothing, input: {files: {a.yaml: *map}, kustomization: {namePrefix: p-}}, fails: true}
- {name: ATreeWithNothingInIt, input: {files: {a.yaml: "# to do\n", README.md: hello}}, fails: true}

- name: RenderedFilesAsPeopleSaveThem
  input:
    files:
      windows.yml: "\uFEFF---\r\n# note\r\n---\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\ndata:\r\n  text: |\r\n    two\r\n    lines\r\nstatus: {x: y}\r\n---\r\n"
      list.JSON: "\uFEFF{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [{\"apiVersion\": \"v1\", \"kind\": \"Secret\", \"metadata\": {\"name\": \"b\", \"namespace\": \"n\"}}]}"
      "odd name (1).yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata: {a: '${xr.metadata.name}', zip: '007'}"
      notes.txt: not a manifest
  keys: [configmap/a, configmap/c, secret/n/b]
  want:
    configmap/a: {.: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {text: "two\nlines\n"}}}
    configmap/c: {data: {a: "${xr.metadata.name}", zip: "007"}}

- {name: TheTreesOwnRoot, input: {files: {kustomization.yaml: "resources: [a.yaml]\nnamePrefix: p-", a.yaml: *map, unused.yaml: "{"}}, want: {configmap/a: {metadata.name: p-a}}}
- {name: BareCarriageReturns, input: {files: {mac.yaml: "apiVersion: v1\rkind: Pod\rmetadata: {name: a}\r---\rapiVersion: v1\rkind: Pod\rmetadata: {name: b}\r"}}, fails: true}
- {name: JSONLines, input: {files: {a.json: "{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"a\"}}\n{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"b\"}}"}}, fails: true}
- {name: TheLineCountsFromTheTopOfTheFile, input: {files: {a.yaml: "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n---\nkind: Secret\nstringData:\n\tkey: s3cret\n"}}, fails: true}
- {name: NotAResource, input: {files: {values.yaml: "password: s3cret\n"}}, fails: true}
- {name: NoName, input: {files: {a.yaml: "apiVersion: v1\nkind: Secret\nmetadata: {annotations: {a: s3cret}}\n"}}, fails: true}
- {name: NoAPIVersion, input: {files: {a.yaml: "kind: Pod\nmetadata: {name: a}\n"}}, fails: true}
- {name: AFieldSetTwice, input: {files: {a.yaml: "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {k: s3cret, k: s3cret}\n"}}, fails: true}
- {name: ASecretReadAsAnAlias, input: {files: {a.yaml: "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData: {k: *s3cret}\n"}}, fails: true}
- {name: AnIntegerThatWouldBeRounded, input: {files: {a.yaml: "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {ids: [9007199254740993]}\n"}}, fails: true}
- {name: OneResourceTwice, input: {files: {a.yaml: *map, b.yaml: *map}}, fails: true}
- {name: ACommaInAName, input: {kustomization: {namePrefix: "a,b", nameSuffix: c, resources: [a.yaml]}, files: {a.yaml: *map}}, fails: true}
- {name: AMisspeltKustomizationField, input: {kustomization: {resources: [base]}, files: {base/kustomization.yaml: "resource: [a.yaml]"}}, fails: true}
- {name: AMissingFile, input: {kustomization: {resources: [base]}, files: {base/kustomization.yaml: "resources: [b.yaml]", base/a.yaml: *map}}, fails: true}
- {name: ADirectoryWithoutAKustomization, input: {kustomization: {resources: [base]}, files: {base/a.yaml: *map}}, fails: true}
- {name: AFileOutsideItsKustomization, input: {kustomization: {resources: [base]}, files: {base/kustomization.yaml: "resources: [../a.yaml]", a.yaml: *map}}, fails: true}
- {name: APathOutsideTheTree, input: {kustomization: {resources: [../base]}, files: {base/kustomization.yaml: "resources: []"}}, fails: true}
- {name: ACycle, input: {kustomization: {resources: [a]}, files: {a/kustomization.yaml: "resources: [../b]", b/kustomization.yaml: "resources: [../a]"}}, fails: true}
