# Made from the routes by `npm run openapi`.
openapi: 3.1.0
info:
  title: Sluice
  version: 0.1.0
  summary: A withdrawal gateway for exchanges and custodians
  description: >-
    Amounts are decimal strings in whole units, and are never rounded. Times are RFC 3339. An
    unknown field or query parameter is a 400. After a 429, a 503 or no reply, repeat the same
    request. Branch on a withdrawal's `outcome`: every other enum may grow.


    ## Authentication


    Send one of the config's `apiKeys` as `Authorization: Bearer KEY`. A route's `security` lists
    the roles that may call it, and naming no role lets any key. A missing or wrong key is a 401,
    and a missing role a 403. `GET /v1/me` shows a key's roles. On the page at `/docs`, put the key
    in "Bearer Token" to try a route: the call is real.
  license:
    name: Apache-2.0
    url: https://spdx.org/licenses/Apache-2.0.html
servers:
  - url: /
    description: The gateway that serves this document
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
  schemas:
    WithdrawalUpdatedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - withdrawal.updated
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            userId:
              type: string
            status:
              type: string
              enum:
                - REQUESTED
                - POLICY_REVIEW
                - HELD
                - WAITING_FOR_GAS
                - WAITING_FOR_LIQUIDITY
                - FAILED_RETRYABLE
                - ROUTED
                - SUBMITTED
                - PROVIDER_TIMEOUT
                - BROADCASTED
                - STUCK
                - REPLACED
                - CONFIRMING
                - NEEDS_REVIEW
                - CONFIRMED
                - FINALIZED
                - REJECTED
                - CANCELLED
                - PROVIDER_REJECTED
                - DROPPED
                - FAILED_FINAL
            outcome:
              type: string
              enum:
                - pending
                - paid
                - not_paid
            reason:
              anyOf:
                - $ref: "#/components/schemas/Reason"
                - type: "null"
            txHash:
              type:
                - string
                - "null"
            version:
              type: integer
              description: Ignore one that is not above the last that you saw.
          required:
            - id
            - requestId
            - userId
            - status
            - outcome
            - reason
            - txHash
            - version
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A withdrawal passed a status, or someone acted on it.
    Reason:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
      required:
        - code
        - message
      description: "`code` is stable. `message` is for people."
    ReviewOpenedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - review.opened
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            withdrawalId:
              type: string
            reviewId:
              type: string
            status:
              type: string
              enum:
                - REQUESTED
                - POLICY_REVIEW
                - HELD
                - WAITING_FOR_GAS
                - WAITING_FOR_LIQUIDITY
                - FAILED_RETRYABLE
                - ROUTED
                - SUBMITTED
                - PROVIDER_TIMEOUT
                - BROADCASTED
                - STUCK
                - REPLACED
                - CONFIRMING
                - NEEDS_REVIEW
                - CONFIRMED
                - FINALIZED
                - REJECTED
                - CANCELLED
                - PROVIDER_REJECTED
                - DROPPED
                - FAILED_FINAL
            reason:
              anyOf:
                - $ref: "#/components/schemas/Reason"
                - type: "null"
            required:
              type: integer
          required:
            - withdrawalId
            - reviewId
            - status
            - reason
            - required
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A withdrawal needs approvers.
    LaneUpdatedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.updated
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            status:
              type: string
              enum:
                - ACTIVE
                - PAUSED
            health:
              type: string
              enum:
                - NORMAL
                - STUCK
                - BOOSTING
                - DROPPING
                - RECOVERED
                - UNAVAILABLE
                - DEGRADED
            pausedBy:
              type: array
              items:
                type: string
                enum:
                  - stuck
                  - gap
                  - operator
                  - reconciliation
                  - issuer
            problem:
              anyOf:
                - $ref: "#/components/schemas/Reason"
                - type: "null"
          required:
            - id
            - status
            - health
            - pausedBy
            - problem
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A lane's health changed, or it paused or resumed by itself.
    LaneAddedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.added
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            address:
              type: string
          required:
            - id
            - address
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A wallet joined the config, or came back.
    LaneRetiredEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.retired
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            address:
              type: string
          required:
            - id
            - address
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: No running process has a wallet in its config any more.
    LaneRemovalAcceptedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.removal_accepted
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            address:
              type: string
          required:
            - id
            - address
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator accepted that a wallet left the config with money in it.
    LanePausedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.paused
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
          required:
            - id
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator paused a lane.
    LaneResumedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.resumed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
          required:
            - id
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator resumed a lane.
    LaneSyncedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.synced
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            expectedNonce:
              type:
                - integer
                - "null"
            writtenOff:
              type: array
              items:
                type: object
                properties:
                  asset:
                    type: string
                  amount:
                    type: string
                    maxLength: 128
                    description: A decimal in whole units. Never rounded.
                    example: "12.5"
                required:
                  - asset
                  - amount
          required:
            - id
            - expectedNonce
            - writtenOff
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator accepted what was unexplained.
    FreezeCreatedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - freeze.created
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            chain:
              type:
                - string
                - "null"
            asset:
              type:
                - string
                - "null"
            userId:
              type:
                - string
                - "null"
          required:
            - id
            - chain
            - asset
            - userId
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A freeze began.
    FreezeLiftedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - freeze.lifted
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
          required:
            - id
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A freeze ended.
    ReconciliationFindingEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - reconciliation.finding
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            code:
              type: string
              enum:
                - balance_mismatch
                - hold_mismatch
                - wallet_shortfall
                - unexplained_transaction
                - nonce_behind
                - lane_unreachable
                - cold_unreachable
                - low_cover
                - wallet_removed
                - deposit_shortfall
                - deposit_surplus
            message:
              type: string
            lane:
              type: string
          required:
            - code
            - message
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: Something could not be explained.
    ReconciliationCompletedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - reconciliation.completed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            findings:
              type: integer
          required:
            - findings
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator's reconciliation ended.
    RecoveryStartedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - recovery.started
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            chain:
              type: string
            lane:
              type: string
          required:
            - chain
            - lane
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A forgotten payment was found at start-up.
    PolicyDecidedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - policy.decided
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            withdrawalId:
              type: string
            ruling:
              type: string
              enum:
                - allow
                - wait
                - review
                - refuse
                - approve
                - reject
            rules:
              type: array
              items:
                type: string
            policyVersion:
              type:
                - string
                - "null"
            blockedListVersion:
              type:
                - string
                - "null"
          required:
            - withdrawalId
            - ruling
            - rules
            - policyVersion
            - blockedListVersion
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: Policy ruled on a withdrawal.
    PolicyChangedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - policy.changed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            version:
              type:
                - string
                - "null"
          required:
            - version
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: Other rules came into force.
    TravelRuleSuppliedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - travel_rule.supplied
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            withdrawalId:
              type: string
          required:
            - withdrawalId
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: Travel Rule data was given.
    TravelRuleReadEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - travel_rule.read
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            withdrawalId:
              type: string
          required:
            - withdrawalId
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: Travel Rule data was read.
    UserUpdatedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - user.updated
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            userId:
              type: string
            standing:
              type: string
              enum:
                - verified
                - unverified
                - blocked
            tier:
              type:
                - string
                - "null"
          required:
            - userId
            - standing
            - tier
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A user's standing or tier was set.
    AddressRegisteredEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - address.registered
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            userId:
              type: string
            chain:
              type: string
            address:
              type: string
            memo:
              type:
                - string
                - "null"
          required:
            - id
            - userId
            - chain
            - address
            - memo
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An address was added to an address book.
    AddressConfirmedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - address.confirmed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            userId:
              type: string
            chain:
              type: string
            address:
              type: string
            memo:
              type:
                - string
                - "null"
          required:
            - id
            - userId
            - chain
            - address
            - memo
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An address in an address book was confirmed.
    AddressRemovedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - address.removed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            userId:
              type: string
            chain:
              type: string
            address:
              type: string
            memo:
              type:
                - string
                - "null"
          required:
            - id
            - userId
            - chain
            - address
            - memo
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An address was removed from an address book.
    PayoutSubmittedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - payout.submitted
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            status:
              type: string
              enum:
                - OPEN
                - AWAITING_APPROVAL
                - APPROVED
                - REJECTED
            totals:
              type:
                - array
                - "null"
              items:
                type: object
                properties:
                  asset:
                    type: string
                  rows:
                    type: integer
                  amount:
                    type: string
                required:
                  - asset
                  - rows
                  - amount
          required:
            - id
            - requestId
            - status
            - totals
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A payout was closed to new rows, and judged.
    PayoutApprovedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - payout.approved
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            status:
              type: string
              enum:
                - OPEN
                - AWAITING_APPROVAL
                - APPROVED
                - REJECTED
            totals:
              type:
                - array
                - "null"
              items:
                type: object
                properties:
                  asset:
                    type: string
                  rows:
                    type: integer
                  amount:
                    type: string
                required:
                  - asset
                  - rows
                  - amount
          required:
            - id
            - requestId
            - status
            - totals
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An approver approved a payout.
    PayoutRejectedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - payout.rejected
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            status:
              type: string
              enum:
                - OPEN
                - AWAITING_APPROVAL
                - APPROVED
                - REJECTED
            totals:
              type:
                - array
                - "null"
              items:
                type: object
                properties:
                  asset:
                    type: string
                  rows:
                    type: integer
                  amount:
                    type: string
                required:
                  - asset
                  - rows
                  - amount
          required:
            - id
            - requestId
            - status
            - totals
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A payout was rejected.
    KeyRevokedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - key.revoked
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            name:
              type: string
          required:
            - name
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An API key was revoked.
    CreditAppliedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - credit.applied
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            userId:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            kind:
              type: string
              enum:
                - credit
                - debit
            metadata:
              type: object
              additionalProperties:
                type: string
          required:
            - id
            - requestId
            - userId
            - asset
            - amount
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A user's balance was credited.
    DebitAppliedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - debit.applied
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            userId:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            kind:
              type: string
              enum:
                - credit
                - debit
            metadata:
              type: object
              additionalProperties:
                type: string
          required:
            - id
            - requestId
            - userId
            - asset
            - amount
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A user's balance was debited.
    MovementAwaitingApprovalEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - movement.awaiting_approval
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            userId:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            kind:
              type: string
              enum:
                - credit
                - debit
            metadata:
              type: object
              additionalProperties:
                type: string
          required:
            - id
            - requestId
            - userId
            - asset
            - amount
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A credit or a debit needs approvers.
    MovementApprovedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - movement.approved
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            userId:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            kind:
              type: string
              enum:
                - credit
                - debit
            metadata:
              type: object
              additionalProperties:
                type: string
          required:
            - id
            - requestId
            - userId
            - asset
            - amount
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An approver approved a credit or a debit.
    MovementRejectedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - movement.rejected
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            requestId:
              type: string
            userId:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            kind:
              type: string
              enum:
                - credit
                - debit
            metadata:
              type: object
              additionalProperties:
                type: string
          required:
            - id
            - requestId
            - userId
            - asset
            - amount
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An approver rejected a credit or a debit.
    DepositUpdatedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - deposit.updated
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            userId:
              type:
                - string
                - "null"
            chain:
              type: string
            txHash:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            status:
              type: string
              enum:
                - CONFIRMING
                - SCREENING
                - CREDITED
                - QUARANTINED
                - REFUNDING
                - REFUNDED
                - VOID
                - BELOW_MINIMUM
            reason:
              anyOf:
                - $ref: "#/components/schemas/Reason"
                - type: "null"
            refund:
              type:
                - object
                - "null"
              properties:
                id:
                  type: string
                status:
                  type: string
                  enum:
                    - ORDERED
                    - SCREENING
                    - FUNDED
                    - SENT
                    - COMPLETED
                    - FAILED
                reason:
                  anyOf:
                    - $ref: "#/components/schemas/Reason"
                    - type: "null"
              required:
                - id
                - status
                - reason
            version:
              type: integer
          required:
            - id
            - userId
            - chain
            - txHash
            - asset
            - amount
            - status
            - reason
            - version
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A deposit or its refund changed.
    DepositDisputedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - deposit.disputed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            seenBy:
              type: string
            chain:
              type: string
            txHash:
              type: string
            code:
              type: string
            to:
              type: string
            memo:
              type:
                - string
                - "null"
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - seenBy
            - chain
            - txHash
            - code
            - to
            - memo
            - asset
            - amount
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A reported deposit was not booked.
    DepositAddressAddedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - deposit_address.added
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            chain:
              type: string
            address:
              type: string
            memo:
              type:
                - string
                - "null"
            userId:
              type: string
          required:
            - id
            - chain
            - address
            - memo
            - userId
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An address is watched for a user.
    DepositAddressPrefundedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - deposit_address.prefunded
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            chain:
              type: string
            address:
              type: string
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            height:
              type: integer
          required:
            - chain
            - address
            - asset
            - amount
            - height
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An address already held money that no deposit explains.
    DepositAddressAcceptedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - deposit_address.accepted
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            chain:
              type: string
            address:
              type: string
            findings:
              type: array
              items:
                type: string
          required:
            - chain
            - address
            - findings
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator closed an address's findings.
    LaneSweptEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - lane.swept
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            id:
              type: string
            to:
              type: string
            amounts:
              type: array
              items:
                type: object
                properties:
                  asset:
                    type: string
                  amount:
                    type: string
                    maxLength: 128
                    description: A decimal in whole units. Never rounded.
                    example: "12.5"
                required:
                  - asset
                  - amount
          required:
            - id
            - to
            - amounts
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator started a sweep.
    ColdChangedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - cold.changed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            chain:
              type: string
            address:
              type: string
            asset:
              type: string
            before:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            balance:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            height:
              type:
                - integer
                - "null"
          required:
            - chain
            - address
            - asset
            - before
            - balance
            - height
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A cold address's balance changed by other means than Sluice's transfers.
    BalanceLowEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - balance.low
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            lane:
              type: string
            asset:
              type: string
            balance:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            low:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - lane
            - asset
            - balance
            - low
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A wallet fell under its low mark.
    BalanceRestoredEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - balance.restored
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            lane:
              type: string
            asset:
              type: string
            balance:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            low:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - lane
            - asset
            - balance
            - low
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A wallet is above its low mark again.
    TopUpBlockedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - top_up.blocked
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            lane:
              type: string
            asset:
              type: string
            balance:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            low:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            cause:
              type: string
              enum:
                - daily_cap
                - source_empty
                - source_paused
          required:
            - lane
            - asset
            - balance
            - low
            - cause
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A top-up is needed and cannot start.
    HistoryArchivedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - history.archived
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            kind:
              type: string
              enum:
                - events
                - attempts
            before:
              type: string
            file:
              type: string
            records:
              type: integer
            sha256:
              type: string
          required:
            - kind
            - before
            - file
            - records
            - sha256
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: Old events or signed bytes were moved to a file.
    WebhookResentEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - webhook.resent
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            receiver:
              type: string
            eventId:
              type:
                - string
                - "null"
            deliveries:
              type: integer
          required:
            - receiver
            - eventId
            - deliveries
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator sent deliveries again.
    ConfigChangedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - config.changed
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            digest:
              type: string
            previousDigest:
              type: string
            process:
              type: string
            cause:
              type: string
              enum:
                - start
                - reload
            added:
              type: array
              items:
                type: string
            removed:
              type: array
              items:
                type: string
            changed:
              type: array
              items:
                type: string
          required:
            - digest
            - previousDigest
            - process
            - cause
            - added
            - removed
            - changed
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A process took a config that differs from the one before it.
    ConfigRefusedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - config.refused
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties:
            process:
              type: string
            digest:
              type: string
            message:
              type: string
          required:
            - process
            - digest
            - message
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: A process could not reload, and kept its config.
    ConfigReloadRequestedEvent:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - config.reload_requested
        timestamp:
          type: string
          format: date-time
        actor:
          type:
            - string
            - "null"
          description: The key's name. Null for Sluice itself.
        note:
          type:
            - string
            - "null"
        data:
          type: object
          properties: {}
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
      description: An operator asked every process to reload.
    Withdrawal:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          enum:
            - user
            - refund
            - top_up
            - sweep
            - collection
            - rebalance
            - skim
        requestId:
          type: string
        userId:
          type: string
        chain:
          type: string
        asset:
          type: string
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        fee:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        destination:
          type: object
          properties:
            address:
              type: string
            memo:
              type:
                - string
                - "null"
          required:
            - address
            - memo
        source:
          type:
            - string
            - "null"
          description: The deposit address that a collection empties.
        status:
          type: string
          enum:
            - REQUESTED
            - POLICY_REVIEW
            - HELD
            - WAITING_FOR_GAS
            - WAITING_FOR_LIQUIDITY
            - FAILED_RETRYABLE
            - ROUTED
            - SUBMITTED
            - PROVIDER_TIMEOUT
            - BROADCASTED
            - STUCK
            - REPLACED
            - CONFIRMING
            - NEEDS_REVIEW
            - CONFIRMED
            - FINALIZED
            - REJECTED
            - CANCELLED
            - PROVIDER_REJECTED
            - DROPPED
            - FAILED_FINAL
        outcome:
          type: string
          enum:
            - pending
            - paid
            - not_paid
          description: Branch on this. It never reverses.
        reason:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
          description: Why it waits or failed.
        review:
          anyOf:
            - $ref: "#/components/schemas/Review"
            - type: "null"
        lane:
          type:
            - string
            - "null"
        backend:
          type:
            - string
            - "null"
        txHash:
          type:
            - string
            - "null"
          description: It can change while pending. Never a drop's.
        batchPosition:
          type:
            - object
            - "null"
          properties:
            index:
              type: integer
            size:
              type: integer
          required:
            - index
            - size
          description: "Where it shares its transaction: its place, from 0, among so many payments."
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
        replacements:
          type: array
          items:
            type: string
            enum:
              - boost
              - drop
          description: What its backend could do to it now, whoever asked.
        networkFee:
          type:
            - object
            - "null"
          properties:
            asset:
              type: string
            amount:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - asset
            - amount
          description: Its share of what the house paid.
        debited:
          type:
            - string
            - "null"
          description: What the user was finally charged.
        delivered:
          type:
            - string
            - "null"
          description: What the recipient got.
        version:
          type: integer
          description: Rises with every change.
        metadata:
          type: object
          additionalProperties:
            type: string
        actions:
          type: array
          items:
            type: string
            enum:
              - cancel
              - boost
              - drop
              - approve
              - reject
              - resolve
          description: What your key can do to it now.
        createdBy:
          type: string
          description: The key's name.
        createdAt:
          type: string
          format: date-time
        updatedAt:
          type: string
          format: date-time
        completedAt:
          type:
            - string
            - "null"
          format: date-time
      required:
        - id
        - kind
        - requestId
        - userId
        - chain
        - asset
        - amount
        - fee
        - destination
        - source
        - status
        - outcome
        - reason
        - review
        - lane
        - backend
        - txHash
        - batchPosition
        - attempts
        - replacements
        - networkFee
        - debited
        - delivered
        - version
        - metadata
        - actions
        - createdBy
        - createdAt
        - updatedAt
        - completedAt
    Review:
      type: object
      properties:
        id:
          type: string
        required:
          type: integer
        approvals:
          type: array
          items:
            type: object
            properties:
              actor:
                type: string
              at:
                type: string
                format: date-time
            required:
              - actor
              - at
        proposal:
          type: object
          additionalProperties: {}
          description: What the approvals so far are for.
        evidence:
          type: object
          additionalProperties: {}
          description: Shown to approvers only.
      required:
        - id
        - required
        - approvals
    Attempt:
      type: object
      properties:
        kind:
          type: string
          enum:
            - original
            - boost
            - drop
        nonce:
          type:
            - integer
            - "null"
        txHash:
          type:
            - string
            - "null"
        providerId:
          type:
            - string
            - "null"
        replaces:
          type:
            - string
            - "null"
          description: The earlier attempt's hash or provider id.
        landed:
          type: boolean
          description: It is the one in a block, and that is final.
        storedAt:
          type: string
          format: date-time
      required:
        - kind
        - nonce
        - txHash
        - providerId
        - replaces
        - landed
        - storedAt
      description: One signed transaction or provider request.
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          $ref: "#/components/schemas/ErrorCode"
        detail:
          type: string
        withdrawalId:
          type: string
        id:
          type: string
          description: The stored record that the reply is about.
      required:
        - type
        - title
        - status
        - code
        - detail
      description: An error, as in RFC 9457.
    ErrorCode:
      type: string
      description: >-
        Stable. Branch on this, and not on `detail`. A 409 or a 503 may also carry the code of a
        failure at an endpoint, a signer or a provider.


        - `above_limit`: The amount is above the limit for one withdrawal.

        - `address_blocked`: The address is on the blocked list.

        - `address_not_confirmed`: The address has not been confirmed.

        - `address_not_registered`: The address is not in the user's address book.

        - `address_too_new`: The address is still in its waiting period.

        - `already_decided`: It no longer waits for approvers.

        - `ambiguous_transfer`: The transaction has several such transfers. Say which with `index`.

        - `amount_conflict`: That transfer was seen before, with less in it.

        - `backend_unavailable`: An endpoint or a provider did not answer.

        - `backlog_full`: Too many withdrawals are open. Repeat it later.

        - `below_minimum`: The amount is below the asset's minimum.

        - `body_too_large`: The body is larger than the route allows.

        - `books_behind`: The books cannot be closed yet, or old postings are still being summed.
        Repeat it later.

        - `busy`: The record keeps changing. Repeat it.

        - `cannot_collect`: Sluice cannot make an address, or collect from one, as things are.

        - `collection_in_progress`: A collection from the address has not ended yet.

        - `config_mismatch`: This process's config lacks the withdrawal's network or asset.

        - `console_not_built`: The console's files are missing.

        - `contradicts_chain`: The chain shows that the withdrawal was paid.

        - `daily_limit_reached`: It would pass the user's limit for a day.

        - `database_unavailable`: The database failed, so the result is unknown. Repeat the same
        request.

        - `deposits_disabled`: The config does not turn deposits on.

        - `fee_above_max`: The fee is above `maxFee`.

        - `forbidden`: The key may not do this.

        - `frozen`: A freeze covers it.

        - `headers_too_large`: The URL and the headers are too large.

        - `history_unread`: The wallet's history is still being read.

        - `house_gas`: The transfer is gas that the house sent, and no deposit.

        - `house_transfer`: The transfer is between Sluice's own addresses, and no deposit.

        - `in_recovery`: The chain is in recovery until its lanes are synced.

        - `insufficient_funds`: The user's available balance does not cover it.

        - `insufficient_liquidity`: The wallet cannot send that much.

        - `internal_error`: Sluice failed. Its log says where.

        - `invalid_address`: The address is not one of the chain's, or may not be used for this.

        - `invalid_amount`: An amount is no positive decimal string, or has too many decimals.

        - `invalid_memo`: The memo is malformed, or missing where the chain needs one.

        - `invalid_request`: A field or a parameter is missing, unknown or malformed.

        - `invalid_signature`: A provider's notification is not signed for this account.

        - `key_expired`: The key has expired.

        - `key_revoked`: The key has been revoked.

        - `lane_paused`: Its lane, or the wallet that it would pay, is paused.

        - `lane_unavailable`: The process that drives the lane did not answer.

        - `lanes_unchecked`: The chain's lanes have not all been checked yet.

        - `no_answer`: The backend gave no answer.

        - `no_cold_address`: The wallet has no `cold` address in the config.

        - `nonce_mismatch`: `expectedNonce` is not the chain's next nonce.

        - `not_cancellable`: It has a live slot, is under compliance review, or has ended.

        - `not_found`: There is no such route or record.

        - `not_maker`: Only the key that made a payout can submit it.

        - `not_quarantined`: The deposit is not in quarantine.

        - `not_replaceable`: It is not in a slot, is in a block, or its backend cannot do that.

        - `not_settled`: What was unexplained is not final yet.

        - `note_required`: The policy requires a note on credits and debits.

        - `nothing_to_collect`: The address is not known to hold any of that.

        - `out_of_scope`: The key is limited to other chains or assets.

        - `outflow_cap_reached`: It would pass the limit for all users together.

        - `overloaded`: Too much is in progress. Repeat it later.

        - `own_request`: The key that made a request cannot decide it.

        - `payout_closed`: The payout takes no more rows.

        - `payout_open`: The payout has not been submitted.

        - `payout_required`: The key may make withdrawals only as rows of a payout.

        - `possible_duplicate`: It may be a deposit that is booked already.

        - `possibly_paid`: A transaction that Sluice has no record of may have paid it.

        - `proof_required`: A transaction that was signed for it can still land.

        - `rate_limited`: The key has made too many requests this second.

        - `refund_in_progress`: A refund of the deposit has not ended yet.

        - `registration_disabled`: The config allows only addresses that Sluice makes.

        - `rejected_by_approver`: An approver rejected it.

        - `request_id_conflict`: The `requestId` was used before, with other content.

        - `request_timeout`: The request took too long to arrive.

        - `review_changed`: That review is not the open one.

        - `sagas_unavailable`: The engine that runs sagas cannot be started.

        - `stale_balance`: The wallet's balance was out of date. Repeat it.

        - `starting`: Sluice is starting. Repeat it later.

        - `subaccount_conflict`: The address book has another muxed address of that account.

        - `transaction_not_found`: The chain does not show the transaction.

        - `transfer_not_found`: The transaction has no such transfer.

        - `transfer_taken`: That transfer has paid another withdrawal.

        - `transfer_unverified`: Only a report says that the money is Sluice's.

        - `travel_rule_final`: Other Travel Rule data was given before.

        - `travel_rule_unreadable`: No configured key opens the Travel Rule data.

        - `unauthorized`: The key is missing or wrong.

        - `unknown_asset`: No such asset is configured.

        - `unknown_chain`: No chain of that name is configured.

        - `unknown_payout`: The key has made no payout with that id.

        - `unknown_tier`: The policy has no such tier.

        - `unknown_user`: The deposit has no user yet.

        - `user_blocked`: The user may not withdraw.

        - `user_conflict`: The address or the deposit belongs to another user.

        - `user_unverified`: The user has not been verified.

        - `wallet_busy`: A new wallet has pending transactions, which must land first.

        - `withdrawals_off`: Withdrawals of that asset on that chain are turned off.

        - `write_off_changed`: A sync would write off something other than `expectedWriteOff`.
      x-extensible-enum:
        - above_limit
        - address_blocked
        - address_not_confirmed
        - address_not_registered
        - address_too_new
        - already_decided
        - ambiguous_transfer
        - amount_conflict
        - backend_unavailable
        - backlog_full
        - below_minimum
        - body_too_large
        - books_behind
        - busy
        - cannot_collect
        - collection_in_progress
        - config_mismatch
        - console_not_built
        - contradicts_chain
        - daily_limit_reached
        - database_unavailable
        - deposits_disabled
        - fee_above_max
        - forbidden
        - frozen
        - headers_too_large
        - history_unread
        - house_gas
        - house_transfer
        - in_recovery
        - insufficient_funds
        - insufficient_liquidity
        - internal_error
        - invalid_address
        - invalid_amount
        - invalid_memo
        - invalid_request
        - invalid_signature
        - key_expired
        - key_revoked
        - lane_paused
        - lane_unavailable
        - lanes_unchecked
        - no_answer
        - no_cold_address
        - nonce_mismatch
        - not_cancellable
        - not_found
        - not_maker
        - not_quarantined
        - not_replaceable
        - not_settled
        - note_required
        - nothing_to_collect
        - out_of_scope
        - outflow_cap_reached
        - overloaded
        - own_request
        - payout_closed
        - payout_open
        - payout_required
        - possible_duplicate
        - possibly_paid
        - proof_required
        - rate_limited
        - refund_in_progress
        - registration_disabled
        - rejected_by_approver
        - request_id_conflict
        - request_timeout
        - review_changed
        - sagas_unavailable
        - stale_balance
        - starting
        - subaccount_conflict
        - transaction_not_found
        - transfer_not_found
        - transfer_taken
        - transfer_unverified
        - travel_rule_final
        - travel_rule_unreadable
        - unauthorized
        - unknown_asset
        - unknown_chain
        - unknown_payout
        - unknown_tier
        - unknown_user
        - user_blocked
        - user_conflict
        - user_unverified
        - wallet_busy
        - withdrawals_off
        - write_off_changed
    WithdrawalRequest:
      type: object
      properties:
        requestId:
          type: string
          minLength: 1
          maxLength: 128
          description: Your id for this request. Repeating it never acts twice, and it never expires.
        userId:
          type: string
          minLength: 1
          maxLength: 128
        chain:
          type: string
          minLength: 1
          maxLength: 128
        asset:
          type: string
          minLength: 1
          maxLength: 128
        amount:
          type: string
          maxLength: 128
          description: What the recipient gets. The fee is extra.
          example: "12.5"
        feeIncluded:
          type: boolean
          description: The fee is taken out of `amount`, so a whole balance can be withdrawn.
        destination:
          type: object
          properties:
            address:
              type: string
              minLength: 1
              maxLength: 256
            memo:
              type:
                - string
                - "null"
              minLength: 0
              maxLength: 1024
              description: A memo, comment or destination tag.
          required:
            - address
          additionalProperties: false
        maxFee:
          type: string
          maxLength: 128
          description: Refuse it if the fee is above this.
          example: "12.5"
        batch:
          type: boolean
          description: False gives it a transaction of its own.
        travelRule:
          $ref: "#/components/schemas/TravelRule"
        metadata:
          type: object
          additionalProperties:
            type: string
            minLength: 0
            maxLength: 512
        payoutId:
          type: string
          description: The open payout that it is a row of.
      required:
        - requestId
        - userId
        - chain
        - asset
        - amount
        - destination
      additionalProperties: false
    TravelRule:
      type: object
      additionalProperties: {}
      description: 'IVMS101 `originator` and `beneficiary`, or `{ "selfHosted": true }`. It is encrypted,
        and only an approver can read it back. A provider that takes a part of it is given that
        part.'
    NetworkFees:
      type: object
      properties:
        asset:
          type: string
        offered:
          type:
            - string
            - "null"
          maxLength: 128
          description: The most that its newest attempt can cost. Null if a provider does not say.
          example: "12.5"
        market:
          type:
            - string
            - "null"
          maxLength: 128
          description: The same at today's prices. Null where they cannot be read, or do not matter.
          example: "12.5"
        ceiling:
          type:
            - string
            - "null"
          maxLength: 128
          description: The chain's `maxNetworkFee`.
          example: "12.5"
        readAt:
          type: string
          format: date-time
      required:
        - asset
        - offered
        - market
        - ceiling
        - readAt
      description: For the whole transaction, in the native coin.
    Payout:
      type: object
      properties:
        id:
          type: string
        requestId:
          type: string
        note:
          type:
            - string
            - "null"
        status:
          type: string
          enum:
            - OPEN
            - AWAITING_APPROVAL
            - APPROVED
            - REJECTED
        totals:
          type:
            - array
            - "null"
          items:
            type: object
            properties:
              asset:
                type: string
              rows:
                type: integer
              amount:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
            required:
              - asset
              - rows
              - amount
          description: Summed by Sluice when it is submitted.
        review:
          anyOf:
            - $ref: "#/components/schemas/Approvals"
            - type: "null"
          description: Null if it needs nobody.
        actions:
          type: array
          items:
            type: string
            enum:
              - approve
              - reject
          description: What your key can do to it now.
        createdBy:
          type: string
        createdAt:
          type: string
          format: date-time
        submittedAt:
          type:
            - string
            - "null"
          format: date-time
      required:
        - id
        - requestId
        - note
        - status
        - totals
        - review
        - actions
        - createdBy
        - createdAt
        - submittedAt
      description: Withdrawals that are approved together, by their total.
    Approvals:
      type: object
      properties:
        required:
          type: integer
        approvals:
          type: array
          items:
            type: object
            properties:
              actor:
                type: string
              at:
                type: string
                format: date-time
            required:
              - actor
              - at
      required:
        - required
        - approvals
    Movement:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          enum:
            - credit
            - debit
        requestId:
          type: string
          minLength: 1
          maxLength: 128
          description: Your id for this request. Repeating it never acts twice, and it never expires.
        userId:
          type: string
          minLength: 1
          maxLength: 128
        asset:
          type: string
          minLength: 1
          maxLength: 128
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        note:
          type:
            - string
            - "null"
        metadata:
          type: object
          additionalProperties:
            type: string
        status:
          type: string
          enum:
            - AWAITING_APPROVAL
            - APPLIED
            - REJECTED
        reason:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
        review:
          anyOf:
            - $ref: "#/components/schemas/Approvals"
            - type: "null"
        actions:
          type: array
          items:
            type: string
            enum:
              - approve
              - reject
          description: What your key can do to it now.
        createdBy:
          type: string
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - kind
        - requestId
        - userId
        - asset
        - amount
        - note
        - metadata
        - status
        - reason
        - review
        - actions
        - createdBy
        - createdAt
    LedgerEntry:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          example: hold
        subject:
          type:
            - string
            - "null"
          description: The id of what caused it.
        debit:
          type: string
          example: user:alice:available
        credit:
          type: string
          example: user:alice:held
        asset:
          type: string
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - kind
        - subject
        - debit
        - credit
        - asset
        - amount
        - createdAt
      description: One amount, on both sides of the books.
    Deposit:
      type: object
      properties:
        id:
          type: string
        userId:
          type:
            - string
            - "null"
        chain:
          type: string
        asset:
          type: string
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        txHash:
          type: string
        index:
          type:
            - integer
            - "null"
          description: Its place in the transaction.
        foundByBalance:
          type:
            - object
            - "null"
          properties:
            fromHeight:
              type: integer
            toHeight:
              type: integer
          required:
            - fromHeight
            - toHeight
          description: "Where only a balance showed it: the blocks in which it arrived. Its `txHash` then
            names no transaction."
        from:
          type:
            - string
            - "null"
        to:
          type: string
        memo:
          type:
            - string
            - "null"
        seenBy:
          type: array
          items:
            type: string
          description: "`api`, `chain`, `balance`, or a provider's name."
        status:
          type: string
          enum:
            - CONFIRMING
            - SCREENING
            - CREDITED
            - QUARANTINED
            - REFUNDING
            - REFUNDED
            - VOID
            - BELOW_MINIMUM
        reason:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
        hits:
          type:
            - array
            - "null"
          items:
            type: object
            properties:
              screener:
                type: string
              details:
                type: object
                additionalProperties: {}
            required:
              - screener
              - details
          description: What screening found. Null for a key that is no approver.
        approvals:
          type: array
          items:
            type: object
            properties:
              actor:
                type: string
              userId:
                type: string
            required:
              - actor
              - userId
          description: Who has asked for its release, and for which user.
        reportedBy:
          type:
            - string
            - "null"
          description: "Under `policy.movements`: the key on whose word alone the money is Sluice's."
        aboveThreshold:
          type: boolean
          description: That report needs a quorum of approvers, and its key cannot decide it.
        releasedBy:
          type:
            - string
            - "null"
        refunds:
          type: array
          items:
            $ref: "#/components/schemas/Refund"
          description: Oldest first.
        saga:
          $ref: "#/components/schemas/Saga"
        actions:
          type: array
          items:
            type: string
            enum:
              - release
              - refund
          description: What your key can do to it now.
        version:
          type: integer
        createdAt:
          type: string
          format: date-time
        updatedAt:
          type: string
          format: date-time
      required:
        - id
        - userId
        - chain
        - asset
        - amount
        - txHash
        - index
        - foundByBalance
        - from
        - to
        - memo
        - seenBy
        - status
        - reason
        - hits
        - approvals
        - reportedBy
        - aboveThreshold
        - releasedBy
        - refunds
        - saga
        - actions
        - version
        - createdAt
        - updatedAt
    Refund:
      type: object
      properties:
        id:
          type: string
        requestId:
          type: string
        destination:
          type: object
          properties:
            address:
              type: string
            memo:
              type:
                - string
                - "null"
          required:
            - address
            - memo
        status:
          type: string
          enum:
            - ORDERED
            - SCREENING
            - FUNDED
            - SENT
            - COMPLETED
            - FAILED
        reason:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
        hits:
          type:
            - array
            - "null"
          items:
            type: object
            properties:
              screener:
                type: string
              details:
                type: object
                additionalProperties: {}
            required:
              - screener
              - details
          description: What screening found. Null for a key that is no approver.
        withdrawalId:
          type:
            - string
            - "null"
        orderedBy:
          type: string
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - requestId
        - destination
        - status
        - reason
        - hits
        - withdrawalId
        - orderedBy
        - createdAt
    Saga:
      type: object
      properties:
        kind:
          type: string
          enum:
            - screening
            - refund
        step:
          type:
            - string
            - "null"
          description: Null until an engine has started it.
        attempts:
          type: integer
          description: Tries of that step in a row. Polling adds none.
        lastError:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
          description: Null again once a try succeeds.
        updatedAt:
          type: string
          format: date-time
        endedAt:
          type:
            - string
            - "null"
          format: date-time
      required:
        - kind
        - step
        - attempts
        - lastError
        - updatedAt
        - endedAt
      description: The deposit's latest saga.
    DepositReport:
      type: object
      properties:
        chain:
          type: string
          minLength: 1
          maxLength: 128
        txHash:
          type: string
          minLength: 1
          maxLength: 256
          pattern: ^[\w+/=-]+$
        index:
          type: integer
          minimum: 0
          maximum: 1000000
          description: Tells apart transfers of one transaction, on a chain that Sluice cannot read.
        asset:
          type: string
          minLength: 1
          maxLength: 128
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        from:
          type: string
          minLength: 1
          maxLength: 256
        to:
          type: string
          minLength: 1
          maxLength: 256
        memo:
          type:
            - string
            - "null"
          minLength: 0
          maxLength: 1024
          description: A memo, comment or destination tag.
        userId:
          type: string
          minLength: 1
          maxLength: 128
          description: By default, the user of the address.
      required:
        - chain
        - txHash
        - asset
        - amount
        - to
      additionalProperties: false
    DepositAddress:
      type: object
      properties:
        id:
          type: string
        chain:
          type: string
        address:
          type: string
        memo:
          type:
            - string
            - "null"
        userId:
          type: string
        made:
          type: boolean
          description: Sluice made it. It collects from no other.
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - chain
        - address
        - memo
        - userId
        - made
        - createdAt
    DepositAddressRequest:
      type: object
      properties:
        chain:
          type: string
          minLength: 1
          maxLength: 128
        userId:
          type: string
          minLength: 1
          maxLength: 128
        address:
          type: string
          minLength: 1
          maxLength: 256
          description: One of your own. Without it, Sluice makes one.
        memo:
          type:
            - string
            - "null"
          minLength: 0
          maxLength: 1024
          description: A memo, comment or destination tag.
      required:
        - chain
        - userId
      additionalProperties: false
    Holding:
      type: object
      properties:
        chain:
          type: string
          description: Its network's name, if the config no longer has it.
        address:
          type: string
        asset:
          type: string
        amount:
          type: string
          maxLength: 128
          description: By the books, whatever its screening.
          example: "12.5"
        clean:
          type:
            - string
            - "null"
          maxLength: 128
          description: The part that Sluice may collect by itself. Null until it has worked that out.
          example: "12.5"
        surplus:
          type: string
          maxLength: 128
          description: What the chain last showed beyond the books.
          example: "12.5"
        collectionId:
          type:
            - string
            - "null"
          description: The withdrawal that collects it.
        obstacle:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
          description: Why it is not being collected.
        retryAt:
          type:
            - string
            - "null"
          format: date-time
        finding:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
      required:
        - chain
        - address
        - asset
        - amount
        - clean
        - surplus
        - collectionId
        - obstacle
        - retryAt
        - finding
      description: One asset at one deposit address.
    HoldingTotal:
      type: object
      properties:
        chain:
          type: string
        asset:
          type: string
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        obstacles:
          type: integer
          description: Addresses that cannot be collected from.
        findings:
          type: integer
          description: Addresses that differed from their books.
      required:
        - chain
        - asset
        - amount
        - obstacles
        - findings
    DepositWatcher:
      type: object
      properties:
        id:
          type: string
        chain:
          type: string
        kind:
          type: string
          enum:
            - blocks
            - balances
            - listing
            - incoming
        provider:
          type:
            - string
            - "null"
        status:
          type: string
          enum:
            - OK
            - BEHIND
            - FAILING
        problem:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
          description: Why its last step failed.
        lagSeconds:
          type: integer
          description: How long ago it should last have caught up.
        height:
          type:
            - integer
            - "null"
          description: A scan has read every block up to this one.
        lagBlocks:
          type:
            - integer
            - "null"
          description: Final blocks that it has still to read.
      required:
        - id
        - chain
        - kind
        - provider
        - status
        - problem
        - lagSeconds
        - height
        - lagBlocks
    Event:
      description: "`type` says what `data` holds. Ignore a type or a field that you do not know."
      oneOf:
        - $ref: "#/components/schemas/WithdrawalUpdatedEvent"
        - $ref: "#/components/schemas/ReviewOpenedEvent"
        - $ref: "#/components/schemas/LaneUpdatedEvent"
        - $ref: "#/components/schemas/LaneAddedEvent"
        - $ref: "#/components/schemas/LaneRetiredEvent"
        - $ref: "#/components/schemas/LaneRemovalAcceptedEvent"
        - $ref: "#/components/schemas/LanePausedEvent"
        - $ref: "#/components/schemas/LaneResumedEvent"
        - $ref: "#/components/schemas/LaneSyncedEvent"
        - $ref: "#/components/schemas/FreezeCreatedEvent"
        - $ref: "#/components/schemas/FreezeLiftedEvent"
        - $ref: "#/components/schemas/ReconciliationFindingEvent"
        - $ref: "#/components/schemas/ReconciliationCompletedEvent"
        - $ref: "#/components/schemas/RecoveryStartedEvent"
        - $ref: "#/components/schemas/PolicyDecidedEvent"
        - $ref: "#/components/schemas/PolicyChangedEvent"
        - $ref: "#/components/schemas/TravelRuleSuppliedEvent"
        - $ref: "#/components/schemas/TravelRuleReadEvent"
        - $ref: "#/components/schemas/UserUpdatedEvent"
        - $ref: "#/components/schemas/AddressRegisteredEvent"
        - $ref: "#/components/schemas/AddressConfirmedEvent"
        - $ref: "#/components/schemas/AddressRemovedEvent"
        - $ref: "#/components/schemas/PayoutSubmittedEvent"
        - $ref: "#/components/schemas/PayoutApprovedEvent"
        - $ref: "#/components/schemas/PayoutRejectedEvent"
        - $ref: "#/components/schemas/KeyRevokedEvent"
        - $ref: "#/components/schemas/CreditAppliedEvent"
        - $ref: "#/components/schemas/DebitAppliedEvent"
        - $ref: "#/components/schemas/MovementAwaitingApprovalEvent"
        - $ref: "#/components/schemas/MovementApprovedEvent"
        - $ref: "#/components/schemas/MovementRejectedEvent"
        - $ref: "#/components/schemas/DepositUpdatedEvent"
        - $ref: "#/components/schemas/DepositDisputedEvent"
        - $ref: "#/components/schemas/DepositAddressAddedEvent"
        - $ref: "#/components/schemas/DepositAddressPrefundedEvent"
        - $ref: "#/components/schemas/DepositAddressAcceptedEvent"
        - $ref: "#/components/schemas/LaneSweptEvent"
        - $ref: "#/components/schemas/ColdChangedEvent"
        - $ref: "#/components/schemas/BalanceLowEvent"
        - $ref: "#/components/schemas/BalanceRestoredEvent"
        - $ref: "#/components/schemas/TopUpBlockedEvent"
        - $ref: "#/components/schemas/HistoryArchivedEvent"
        - $ref: "#/components/schemas/WebhookResentEvent"
        - $ref: "#/components/schemas/ConfigChangedEvent"
        - $ref: "#/components/schemas/ConfigRefusedEvent"
        - $ref: "#/components/schemas/ConfigReloadRequestedEvent"
      discriminator:
        propertyName: type
        mapping:
          withdrawal.updated: "#/components/schemas/WithdrawalUpdatedEvent"
          review.opened: "#/components/schemas/ReviewOpenedEvent"
          lane.updated: "#/components/schemas/LaneUpdatedEvent"
          lane.added: "#/components/schemas/LaneAddedEvent"
          lane.retired: "#/components/schemas/LaneRetiredEvent"
          lane.removal_accepted: "#/components/schemas/LaneRemovalAcceptedEvent"
          lane.paused: "#/components/schemas/LanePausedEvent"
          lane.resumed: "#/components/schemas/LaneResumedEvent"
          lane.synced: "#/components/schemas/LaneSyncedEvent"
          freeze.created: "#/components/schemas/FreezeCreatedEvent"
          freeze.lifted: "#/components/schemas/FreezeLiftedEvent"
          reconciliation.finding: "#/components/schemas/ReconciliationFindingEvent"
          reconciliation.completed: "#/components/schemas/ReconciliationCompletedEvent"
          recovery.started: "#/components/schemas/RecoveryStartedEvent"
          policy.decided: "#/components/schemas/PolicyDecidedEvent"
          policy.changed: "#/components/schemas/PolicyChangedEvent"
          travel_rule.supplied: "#/components/schemas/TravelRuleSuppliedEvent"
          travel_rule.read: "#/components/schemas/TravelRuleReadEvent"
          user.updated: "#/components/schemas/UserUpdatedEvent"
          address.registered: "#/components/schemas/AddressRegisteredEvent"
          address.confirmed: "#/components/schemas/AddressConfirmedEvent"
          address.removed: "#/components/schemas/AddressRemovedEvent"
          payout.submitted: "#/components/schemas/PayoutSubmittedEvent"
          payout.approved: "#/components/schemas/PayoutApprovedEvent"
          payout.rejected: "#/components/schemas/PayoutRejectedEvent"
          key.revoked: "#/components/schemas/KeyRevokedEvent"
          credit.applied: "#/components/schemas/CreditAppliedEvent"
          debit.applied: "#/components/schemas/DebitAppliedEvent"
          movement.awaiting_approval: "#/components/schemas/MovementAwaitingApprovalEvent"
          movement.approved: "#/components/schemas/MovementApprovedEvent"
          movement.rejected: "#/components/schemas/MovementRejectedEvent"
          deposit.updated: "#/components/schemas/DepositUpdatedEvent"
          deposit.disputed: "#/components/schemas/DepositDisputedEvent"
          deposit_address.added: "#/components/schemas/DepositAddressAddedEvent"
          deposit_address.prefunded: "#/components/schemas/DepositAddressPrefundedEvent"
          deposit_address.accepted: "#/components/schemas/DepositAddressAcceptedEvent"
          lane.swept: "#/components/schemas/LaneSweptEvent"
          cold.changed: "#/components/schemas/ColdChangedEvent"
          balance.low: "#/components/schemas/BalanceLowEvent"
          balance.restored: "#/components/schemas/BalanceRestoredEvent"
          top_up.blocked: "#/components/schemas/TopUpBlockedEvent"
          history.archived: "#/components/schemas/HistoryArchivedEvent"
          webhook.resent: "#/components/schemas/WebhookResentEvent"
          config.changed: "#/components/schemas/ConfigChangedEvent"
          config.refused: "#/components/schemas/ConfigRefusedEvent"
          config.reload_requested: "#/components/schemas/ConfigReloadRequestedEvent"
    WebhookReceiver:
      type: object
      properties:
        name:
          type: string
        behindSince:
          type:
            - string
            - "null"
          format: date-time
          description: The oldest event that is yet to be tried.
        failingSince:
          type:
            - string
            - "null"
          format: date-time
          description: Since when it has taken nothing.
        lastError:
          type:
            - string
            - "null"
        untried:
          type: integer
          description: Events for it that have not been tried yet.
        untriedIsExact:
          type: boolean
          description: False if there are too many to count.
        retrying:
          type: integer
        failed:
          type: integer
          description: Deliveries that Sluice has given up on.
        actions:
          type: array
          items:
            type: string
            enum:
              - resend
          description: What your key can do to it now.
      required:
        - name
        - behindSince
        - failingSince
        - lastError
        - untried
        - untriedIsExact
        - retrying
        - failed
        - actions
    WebhookDelivery:
      type: object
      properties:
        receiver:
          type: string
        eventId:
          type: string
        type:
          type: string
        status:
          type: string
          enum:
            - retrying
            - failed
        tries:
          type: integer
        lastError:
          type: string
          example: HTTP 500
        firstTriedAt:
          type: string
          format: date-time
        lastTriedAt:
          type: string
          format: date-time
        nextTryAt:
          type:
            - string
            - "null"
          format: date-time
      required:
        - receiver
        - eventId
        - type
        - status
        - tries
        - lastError
        - firstTriedAt
        - lastTriedAt
        - nextTryAt
      description: An event that a receiver has not taken.
    Solvency:
      type: object
      properties:
        asset:
          type: string
        owed:
          type: object
          properties:
            available:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            held:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            quarantined:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            total:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - available
            - held
            - quarantined
            - total
        reserves:
          type: object
          properties:
            hot:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            provider:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            inTransit:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            uncollected:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            cold:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            total:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - hot
            - provider
            - inTransit
            - uncollected
            - cold
            - total
        cover:
          type:
            - string
            - "null"
          description: Reserves over what is owed, rounded down to four places. Null if nothing is owed.
        shortfall:
          type: string
          maxLength: 128
          description: What is owed beyond the reserves, or zero.
          example: "12.5"
        accounts:
          type: array
          items:
            type: object
            properties:
              kind:
                type: string
                enum:
                  - hot
                  - provider
                  - inTransit
                  - uncollected
                  - cold
              account:
                type: string
              amount:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
              chain:
                type:
                  - string
                  - "null"
              source:
                type: string
                description: "What the books were compared with: `chain`, a provider's name, `deposits`, or else
                  `ledger`."
              block:
                type:
                  - integer
                  - "null"
                description: Of that comparison, or the last that was scanned for deposits. Later postings are
                  counted too.
              readAt:
                type:
                  - string
                  - "null"
                format: date-time
            required:
              - kind
              - account
              - amount
              - chain
              - source
              - block
              - readAt
      required:
        - asset
        - owed
        - reserves
        - cover
        - shortfall
        - accounts
    TrialBalanceLine:
      type: object
      properties:
        account:
          type: string
        asset:
          type: string
        debit:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        credit:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
      required:
        - account
        - asset
        - debit
        - credit
      description: An account's balance, on the side where it lies.
    StatementLine:
      type: object
      properties:
        time:
          type:
            - string
            - "null"
          format: date-time
        kind:
          type: string
          description: A posting's kind, or `opening` or `closing`.
        asset:
          type: string
        moneyIn:
          type:
            - string
            - "null"
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        moneyOut:
          type:
            - string
            - "null"
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        amount:
          type:
            - string
            - "null"
          maxLength: 128
          description: Also of a hold or a release, which is neither in nor out.
          example: "12.5"
        available:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        held:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        balance:
          type: string
          maxLength: 128
          description: Available and held together, after this line.
          example: "12.5"
        entryId:
          type:
            - string
            - "null"
        subject:
          type:
            - string
            - "null"
          description: The id of the withdrawal, deposit, credit or debit.
        requestId:
          type:
            - string
            - "null"
        chain:
          type:
            - string
            - "null"
        txHash:
          type:
            - string
            - "null"
          description: A deposit's, or a withdrawal's on the lines that end it.
      required:
        - time
        - kind
        - asset
        - moneyIn
        - moneyOut
        - amount
        - available
        - held
        - balance
        - entryId
        - subject
        - requestId
        - chain
        - txHash
    FeesLine:
      type: object
      properties:
        from:
          type:
            - string
            - "null"
          format: date-time
        to:
          type: string
          format: date-time
        chain:
          type: string
        asset:
          type: string
        charged:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        paid:
          type: object
          properties:
            withdrawals:
              type: string
              maxLength: 128
              description: For users' withdrawals and refunds that were paid.
              example: "12.5"
            failures:
              type: string
              maxLength: 128
              description: For transactions that failed or were dropped.
              example: "12.5"
            collection:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
            treasury:
              type: string
              maxLength: 128
              description: For transfers between the house's own addresses.
              example: "12.5"
            upkeep:
              type: string
              maxLength: 128
              description: For what carried no payment, and rent.
              example: "12.5"
            total:
              type: string
              maxLength: 128
              description: A decimal in whole units. Never rounded.
              example: "12.5"
          required:
            - withdrawals
            - failures
            - collection
            - treasury
            - upkeep
            - total
      required:
        - from
        - to
        - chain
        - asset
        - charged
        - paid
      description: What users were charged, and what networks were paid.
    Chain:
      type: object
      properties:
        id:
          type: string
        family:
          type: string
        chainId:
          type:
            - integer
            - "null"
        backend:
          type: array
          items:
            type: string
          description: Who takes new withdrawals.
        memo:
          type: string
          enum:
            - none
            - optional
            - required
        assets:
          type: array
          items:
            type: object
            properties:
              asset:
                type: string
              decimals:
                type: integer
              contract:
                type:
                  - string
                  - "null"
              fee:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
              minimum:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
              minimumDeposit:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
              withdrawals:
                type: boolean
                description: False where new ones are refused.
              frozen:
                type: boolean
                description: A freeze covers it, so withdrawals wait.
            required:
              - asset
              - decimals
              - contract
              - fee
              - minimum
              - minimumDeposit
              - withdrawals
              - frozen
        explorer:
          type:
            - string
            - "null"
          description: A link with `{txHash}` in it.
        queueDepth:
          type: integer
          description: Withdrawals that are waiting for a lane.
        withdrawals:
          type: boolean
          description: False where every asset refuses new ones.
        frozen:
          type: boolean
          description: A freeze covers it, so withdrawals wait.
        inRecovery:
          type: boolean
      required:
        - id
        - family
        - chainId
        - backend
        - memo
        - assets
        - explorer
        - queueDepth
        - withdrawals
        - frozen
        - inRecovery
    Lane:
      type: object
      properties:
        id:
          type: string
          example: ethereum:hot-1
        chain:
          type: string
        chainId:
          type:
            - integer
            - "null"
        sourceAddress:
          type: string
          description: Empty if its signer has never been opened.
        backend:
          type: string
        status:
          type: string
          enum:
            - ACTIVE
            - PAUSED
        health:
          type: string
          enum:
            - NORMAL
            - STUCK
            - BOOSTING
            - DROPPING
            - RECOVERED
            - UNAVAILABLE
            - DEGRADED
          description: "`UNAVAILABLE` and `DEGRADED`: see `problem`."
        pausedBy:
          type: array
          items:
            type: string
            enum:
              - stuck
              - gap
              - operator
              - reconciliation
              - issuer
        pause:
          type:
            - object
            - "null"
          properties:
            actor:
              type: string
            note:
              type:
                - string
                - "null"
            at:
              type: string
              format: date-time
          required:
            - actor
            - note
            - at
          description: "While an operator has it paused: who, why and when."
        frozen:
          type: boolean
          description: Freezes cover every asset of its chain.
        inRecovery:
          type: boolean
          description: Its chain is, so it signs nothing.
        stalledSince:
          type:
            - string
            - "null"
          format: date-time
          description: All that it has sent since then has expired. It is `STUCK` until something lands.
        problem:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
          description: "Why it cannot work: it is not driven or checked, or cannot read or sign. It clears by
            itself."
        confirmedNonce:
          type:
            - integer
            - "null"
          description: The highest nonce that is in a block.
        nextReservedNonce:
          type:
            - integer
            - "null"
          description: The nonce that the next slot will take.
        oldestPendingNonce:
          type:
            - integer
            - "null"
        oldestPendingAgeSeconds:
          type:
            - integer
            - "null"
        replacementAttempts:
          type: integer
        inFlight:
          type: integer
          description: Slots that are sent and not yet in a block.
        balances:
          type: array
          items:
            type: object
            properties:
              asset:
                type: string
              balance:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
              spendable:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
            required:
              - asset
              - balance
              - spendable
        lastReconciledAt:
          type:
            - string
            - "null"
          format: date-time
        actions:
          type: array
          items:
            type: string
            enum:
              - pause
              - resume
              - sync
              - sweep
          description: What your key can do to it now.
      required:
        - id
        - chain
        - chainId
        - sourceAddress
        - backend
        - status
        - health
        - pausedBy
        - pause
        - frozen
        - inRecovery
        - stalledSince
        - problem
        - confirmedNonce
        - nextReservedNonce
        - oldestPendingNonce
        - oldestPendingAgeSeconds
        - replacementAttempts
        - inFlight
        - balances
        - lastReconciledAt
        - actions
    Finding:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        lane:
          type: string
      required:
        - code
        - message
      description: Something that reconciliation could not explain.
    Process:
      type: object
      properties:
        id:
          type: string
          description: Its host, its process id and a random part.
        role:
          type: string
          enum:
            - all
            - api
            - worker
        digest:
          type: string
          description: The same for processes that run the same config.
        loadedAt:
          type: string
          format: date-time
        seenAt:
          type: string
          format: date-time
        refusal:
          type:
            - string
            - "null"
          description: Why its latest reload failed.
        endpoints:
          type: array
          items:
            $ref: "#/components/schemas/Endpoint"
      required:
        - id
        - role
        - digest
        - loadedAt
        - seenAt
        - refusal
        - endpoints
    Endpoint:
      type: object
      properties:
        chain:
          type: string
        name:
          type: string
          description: Its place in the config, and its host.
        status:
          type: string
          enum:
            - unused
            - healthy
            - failing
            - denied
          description: "`denied`: the key or the plan."
        calls:
          type: integer
        rateLimited:
          type: integer
        callsPerSecond:
          type:
            - integer
            - "null"
          description: Configured, or learnt from refusals.
        sizeLimits:
          type: object
          additionalProperties:
            type: integer
          description: Learnt from refusals.
      required:
        - chain
        - name
        - status
        - calls
        - rateLimited
        - callsPerSecond
        - sizeLimits
      description: As one process has found it under its config.
    Reload:
      type: object
      properties:
        ok:
          type: boolean
          description: Every process reloaded, and all run the same config.
        processes:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
                description: Its host, its process id and a random part.
              role:
                type: string
                enum:
                  - all
                  - api
                  - worker
              digest:
                type: string
                description: The same for processes that run the same config.
              loadedAt:
                type: string
                format: date-time
              seenAt:
                type: string
                format: date-time
              refusal:
                type:
                  - string
                  - "null"
                description: Why its latest reload failed.
              endpoints:
                type: array
                items:
                  $ref: "#/components/schemas/Endpoint"
              result:
                type: string
                enum:
                  - reloaded
                  - refused
                  - unanswered
            required:
              - id
              - role
              - digest
              - loadedAt
              - seenAt
              - refusal
              - endpoints
              - result
      required:
        - ok
        - processes
    Slot:
      type: object
      properties:
        id:
          type: string
        nonce:
          type:
            - integer
            - "null"
        state:
          type: string
          enum:
            - pending
            - stuck
            - replaced
            - included
            - review
            - final
            - unpaid
          description: "`unpaid` is as final as `final`, and paid none of its withdrawals."
        withdrawalIds:
          type: array
          items:
            type: string
          description: Empty for the lane's own upkeep.
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
        storedAt:
          type: string
          format: date-time
      required:
        - id
        - nonce
        - state
        - withdrawalIds
        - attempts
        - storedAt
      description: One chance to pay, which can land at most once.
    RecordedFinding:
      type: object
      properties:
        id:
          type: string
        code:
          type: string
        message:
          type: string
        lane:
          type: string
        foundAt:
          type: string
          format: date-time
        resolvedAt:
          type:
            - string
            - "null"
          format: date-time
          description: When its lane was next synced, or a reconciliation next found nothing.
      required:
        - id
        - code
        - message
        - foundAt
        - resolvedAt
    Unexplained:
      type: object
      properties:
        writeOff:
          type:
            - array
            - "null"
          items:
            type: object
            properties:
              asset:
                type: string
              amount:
                type: string
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
            required:
              - asset
              - amount
          description: What the wallet lacks. Null until a final balance can be compared.
        comparedAt:
          type:
            - string
            - "null"
          format: date-time
        transfers:
          type: array
          items:
            type: object
            properties:
              txId:
                type: string
                description: A hash, a provider's id, or `nonce:N`.
              recipient:
                type:
                  - string
                  - "null"
              asset:
                type:
                  - string
                  - "null"
              amount:
                type:
                  - string
                  - "null"
                maxLength: 128
                description: A decimal in whole units. Never rounded.
                example: "12.5"
              foundAt:
                type: string
                format: date-time
            required:
              - txId
              - recipient
              - asset
              - amount
              - foundAt
          description: The first 1000. What could not be read is null.
      required:
        - writeOff
        - comparedAt
        - transfers
    ActivityBucket:
      type: object
      properties:
        from:
          type: string
          format: date-time
        paid:
          type: integer
        notPaid:
          type: integer
        pending:
          type: integer
        medianMs:
          type:
            - number
            - "null"
          description: From acceptance to finality, of those that were paid.
        p95Ms:
          type:
            - number
            - "null"
        sampled:
          type: boolean
          description: It is busy, so its figures are estimates.
      required:
        - from
        - paid
        - notPaid
        - pending
        - medianMs
        - p95Ms
        - sampled
    Backlog:
      type: object
      properties:
        chain:
          type: string
        status:
          type: string
          enum:
            - REQUESTED
            - POLICY_REVIEW
            - HELD
            - WAITING_FOR_GAS
            - WAITING_FOR_LIQUIDITY
            - FAILED_RETRYABLE
            - ROUTED
            - SUBMITTED
            - PROVIDER_TIMEOUT
            - BROADCASTED
            - STUCK
            - REPLACED
            - CONFIRMING
            - NEEDS_REVIEW
            - CONFIRMED
            - FINALIZED
            - REJECTED
            - CANCELLED
            - PROVIDER_REJECTED
            - DROPPED
            - FAILED_FINAL
        count:
          type: integer
        undecided:
          type: integer
          description: Those with a review that is open.
        oldestAt:
          type: string
          format: date-time
        stillSeconds:
          type:
            - integer
            - "null"
          description: The longest that one with no open review has gone without a change.
      required:
        - chain
        - status
        - count
        - undecided
        - oldestAt
        - stillSeconds
    Freeze:
      type: object
      properties:
        id:
          type: string
        chain:
          type:
            - string
            - "null"
        asset:
          type:
            - string
            - "null"
        userId:
          type:
            - string
            - "null"
        note:
          type: string
        createdBy:
          type: string
        createdAt:
          type: string
          format: date-time
        liftedBy:
          type:
            - string
            - "null"
        liftedAt:
          type:
            - string
            - "null"
          format: date-time
        overlapping:
          type: array
          items:
            type: string
          description: The ids of other freezes in force that cover some of its scope.
        actions:
          type: array
          items:
            type: string
            enum:
              - lift
          description: What your key can do to it now.
      required:
        - id
        - chain
        - asset
        - userId
        - note
        - createdBy
        - createdAt
        - liftedBy
        - liftedAt
        - overlapping
        - actions
    Decision:
      type: object
      properties:
        id:
          type: string
        ruling:
          type: string
          enum:
            - approve
            - reject
            - resolve
            - release
            - refund
        type:
          type: string
          enum:
            - withdrawal
            - deposit
        subject:
          type: string
          description: The id of that withdrawal or deposit.
        userId:
          type:
            - string
            - "null"
        chain:
          type: string
        asset:
          type: string
        amount:
          type: string
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        proposal:
          type:
            - object
            - "null"
          additionalProperties: {}
          description: The outcome, user or address that was asked for.
        actor:
          type: string
        note:
          type:
            - string
            - "null"
        confidentialNote:
          type:
            - string
            - "null"
          description: Null for a key that is no approver.
        evidence:
          type:
            - object
            - "null"
          additionalProperties: {}
          description: Null for a key that is no approver.
        decidedAt:
          type: string
          format: date-time
      required:
        - id
        - ruling
        - type
        - subject
        - userId
        - chain
        - asset
        - amount
        - proposal
        - actor
        - note
        - confidentialNote
        - evidence
        - decidedAt
      description: One approver's ruling, which may not have been the last.
    Policy:
      type: object
      properties:
        version:
          type:
            - string
            - "null"
          description: Null where no policy is set.
        rules:
          type:
            - object
            - "null"
          additionalProperties: {}
        blockedList:
          type:
            - object
            - "null"
          properties:
            version:
              type: string
            size:
              type: integer
            problem:
              type:
                - string
                - "null"
              description: Why the file cannot be read.
            warnings:
              type: array
              items:
                type: string
              description: Such as an address that is commented out, or an empty list.
          required:
            - version
            - size
            - problem
            - warnings
      required:
        - version
        - rules
        - blockedList
    User:
      type: object
      properties:
        userId:
          type: string
        standing:
          type: string
          enum:
            - verified
            - unverified
            - blocked
        tier:
          type:
            - string
            - "null"
        known:
          type: boolean
          description: False if Sluice has never seen this id, so it may be misspelt.
      required:
        - userId
        - standing
        - tier
        - known
    UserLimit:
      type: object
      properties:
        asset:
          type: string
        perWithdrawal:
          type:
            - string
            - "null"
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        perDay:
          type:
            - string
            - "null"
          maxLength: 128
          description: A decimal in whole units. Never rounded.
          example: "12.5"
        used:
          type: string
          maxLength: 128
          description: Paid or pending, of what was requested in the last 24 hours.
          example: "12.5"
      required:
        - asset
        - perWithdrawal
        - perDay
        - used
    SavedAddress:
      type: object
      properties:
        id:
          type: string
        userId:
          type: string
        chain:
          type: string
        address:
          type: string
        memo:
          type:
            - string
            - "null"
        label:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
        confirmedAt:
          type:
            - string
            - "null"
          format: date-time
        usableAt:
          type:
            - string
            - "null"
          format: date-time
          description: When its waiting period ends.
      required:
        - id
        - userId
        - chain
        - address
        - memo
        - label
        - createdAt
        - confirmedAt
        - usableAt
    Key:
      type: object
      properties:
        name:
          type: string
        roles:
          type: array
          items:
            type: string
            enum:
              - service
              - ledger
              - operator
              - approver
              - viewer
        chains:
          type:
            - array
            - "null"
          items:
            type: string
          description: Null is no limit.
        assets:
          type:
            - array
            - "null"
          items:
            type: string
          description: Null is no limit.
        payoutsOnly:
          type: boolean
        expiresAt:
          type:
            - string
            - "null"
          format: date-time
        revokedAt:
          type:
            - string
            - "null"
          format: date-time
        revokedBy:
          type:
            - string
            - "null"
      required:
        - name
        - roles
        - chains
        - assets
        - payoutsOnly
        - expiresAt
        - revokedAt
        - revokedBy
  parameters: {}
paths:
  /v1/withdrawals:
    post:
      operationId: createWithdrawal
      tags:
        - Withdrawals
      summary: Hold the funds and pay
      security:
        - apiKey:
            - service
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WithdrawalRequest"
      responses:
        "200":
          description: Accepted before with the same content, and shown as it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "201":
          description: New, and committed
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "400":
          description: Malformed. Nothing is stored
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`request_id_conflict`: seen before with other content"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: Refused. That is stored, so a late duplicate gets the same answer
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: Overloaded. Repeat it with the same `requestId`
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: In recovery, or the result is unknown. Repeat it with the same `requestId`
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listWithdrawals
      tags:
        - Withdrawals
      summary: List, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: requestId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: userId
          in: query
        - schema:
            type: string
            enum:
              - user
              - refund
              - top_up
              - sweep
              - collection
              - rebalance
              - skim
          required: false
          name: kind
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
          required: false
          name: lane
          in: query
        - schema:
            type: string
            enum:
              - REQUESTED
              - POLICY_REVIEW
              - HELD
              - WAITING_FOR_GAS
              - WAITING_FOR_LIQUIDITY
              - FAILED_RETRYABLE
              - ROUTED
              - SUBMITTED
              - PROVIDER_TIMEOUT
              - BROADCASTED
              - STUCK
              - REPLACED
              - CONFIRMING
              - NEEDS_REVIEW
              - CONFIRMED
              - FINALIZED
              - REJECTED
              - CANCELLED
              - PROVIDER_REJECTED
              - DROPPED
              - FAILED_FINAL
          required: false
          name: status
          in: query
        - schema:
            type: string
            enum:
              - pending
              - paid
              - not_paid
          required: false
          name: outcome
          in: query
        - schema:
            type: string
            enum:
              - open
            description: Those that wait for an approver.
          required: false
          description: Those that wait for an approver.
          name: review
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The hash of any of its attempts.
          required: false
          description: The hash of any of its attempts.
          name: txHash
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The destination, in any spelling.
          required: false
          description: The destination, in any spelling.
          name: address
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A whole id, request id, user, destination or hash, whichever it is.
          required: false
          description: A whole id, request id, user, destination or hash, whichever it is.
          name: q
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Withdrawal"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/batch:
    post:
      operationId: createWithdrawals
      tags:
        - Withdrawals
      summary: Create many
      description: Items are taken in order and answered one by one. The batch is not atomic.
      security:
        - apiKey:
            - service
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                items:
                  type: array
                  items:
                    $ref: "#/components/schemas/WithdrawalRequest"
                  minItems: 1
                  maxItems: 1000
              required:
                - items
              additionalProperties: false
      responses:
        "200":
          description: What creating each item alone would have answered
          content:
            application/json:
              schema:
                type: object
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      properties:
                        status:
                          type: integer
                        body:
                          anyOf:
                            - $ref: "#/components/schemas/Withdrawal"
                            - $ref: "#/components/schemas/Problem"
                      required:
                        - status
                        - body
                required:
                  - results
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/preview:
    post:
      operationId: previewWithdrawal
      tags:
        - Withdrawals
      summary: See the fee, or the error, without storing anything
      security:
        - apiKey:
            - service
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                userId:
                  type: string
                  minLength: 1
                  maxLength: 128
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
                asset:
                  type: string
                  minLength: 1
                  maxLength: 128
                amount:
                  type: string
                  maxLength: 128
                  description: What the recipient gets. The fee is extra.
                  example: "12.5"
                feeIncluded:
                  type: boolean
                  description: The fee is taken out of `amount`, so a whole balance can be withdrawn.
                destination:
                  type: object
                  properties:
                    address:
                      type: string
                      minLength: 1
                      maxLength: 256
                    memo:
                      type:
                        - string
                        - "null"
                      minLength: 0
                      maxLength: 1024
                      description: A memo, comment or destination tag.
                  required:
                    - address
                  additionalProperties: false
                maxFee:
                  type: string
                  maxLength: 128
                  description: Refuse it if the fee is above this.
                  example: "12.5"
                batch:
                  type: boolean
                  description: False gives it a transaction of its own.
                travelRule:
                  $ref: "#/components/schemas/TravelRule"
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    minLength: 0
                    maxLength: 512
              required:
                - userId
                - chain
                - asset
                - amount
                - destination
              additionalProperties: false
      responses:
        "200":
          description: It would be accepted now
          content:
            application/json:
              schema:
                type: object
                properties:
                  amount:
                    type: string
                    maxLength: 128
                    description: A decimal in whole units. Never rounded.
                    example: "12.5"
                  fee:
                    type: string
                    maxLength: 128
                    description: A decimal in whole units. Never rounded.
                    example: "12.5"
                  total:
                    type: string
                    maxLength: 128
                    description: A decimal in whole units. Never rounded.
                    example: "12.5"
                  destination:
                    type: object
                    properties:
                      address:
                        type: string
                      memo:
                        type:
                          - string
                          - "null"
                    required:
                      - address
                      - memo
                  frozen:
                    type: boolean
                    description: It would be held, and wait for a freeze to end.
                  waitsFor:
                    type: string
                    enum:
                      - travelRule
                      - cancelWindow
                      - screening
                      - approval
                    description: The first thing that the policy would have it wait for.
                required:
                  - amount
                  - fee
                  - total
                  - destination
                  - frozen
        "400":
          description: Malformed
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: It would be refused
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/batch/preview:
    post:
      operationId: previewWithdrawals
      tags:
        - Withdrawals
      summary: Preview many
      description: Each item is judged as if it came alone. A `requestId` that is taken is 200 or 409.
      security:
        - apiKey:
            - service
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                items:
                  type: array
                  items:
                    $ref: "#/components/schemas/WithdrawalRequest"
                  minItems: 1
                  maxItems: 1000
              required:
                - items
              additionalProperties: false
      responses:
        "200":
          description: An answer for each item, in order
          content:
            application/json:
              schema:
                type: object
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      properties:
                        status:
                          type: integer
                        body:
                          anyOf:
                            - type: object
                              properties:
                                amount:
                                  type: string
                                  maxLength: 128
                                  description: A decimal in whole units. Never rounded.
                                  example: "12.5"
                                fee:
                                  type: string
                                  maxLength: 128
                                  description: A decimal in whole units. Never rounded.
                                  example: "12.5"
                                total:
                                  type: string
                                  maxLength: 128
                                  description: A decimal in whole units. Never rounded.
                                  example: "12.5"
                                destination:
                                  type: object
                                  properties:
                                    address:
                                      type: string
                                    memo:
                                      type:
                                        - string
                                        - "null"
                                  required:
                                    - address
                                    - memo
                                frozen:
                                  type: boolean
                                  description: It would be held, and wait for a freeze to end.
                                waitsFor:
                                  type: string
                                  enum:
                                    - travelRule
                                    - cancelWindow
                                    - screening
                                    - approval
                                  description: The first thing that the policy would have it wait for.
                                available:
                                  type:
                                    - string
                                    - "null"
                                  maxLength: 128
                                  description: The user's balance, which the items may exceed together. Null if it was not checked.
                                  example: "12.5"
                                withdrawalId:
                                  type: string
                                  description: It was sent before with the same content, and this is what it became.
                              required:
                                - amount
                                - fee
                                - total
                                - destination
                                - frozen
                                - available
                            - $ref: "#/components/schemas/Problem"
                      required:
                        - status
                        - body
                required:
                  - results
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}:
    get:
      operationId: getWithdrawal
      tags:
        - Withdrawals
      summary: Read one
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The withdrawal
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/network-fees:
    get:
      operationId: getNetworkFees
      tags:
        - Withdrawals
      summary: Compare the fee that it offers with the market's and the ceiling
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The three fees
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NetworkFees"
        "404":
          description: Unknown, or in no live slot
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/cancel:
    post:
      operationId: cancelWithdrawal
      tags:
        - Withdrawals
      summary: Cancel before it is signed
      description: Only an operator can cancel a refund, a top-up or a sweep.
      security:
        - apiKey:
            - service
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: Cancelled, and the hold released
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: "`not_cancellable`: it is signed, has ended, or is under review"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/boost:
    post:
      operationId: boostWithdrawal
      tags:
        - Withdrawals
      summary: Replace with a higher fee
      description: The nonce, recipient and amount stay the same.
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                maxNetworkFee:
                  type: string
                  maxLength: 128
                  description: In place of the chain's ceiling.
                  example: "12.5"
              additionalProperties: false
      responses:
        "202":
          description: The replacement is stored
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: It is not in a slot, is already in a block, or cannot be replaced under the ceiling
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/drop:
    post:
      operationId: dropWithdrawal
      tags:
        - Withdrawals
      summary: Replace with a transaction that pays nobody
      description: The hold is released only once the drop is final, because the payment can win until
        then. The others in its batch go back to the queue.
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                maxNetworkFee:
                  type: string
                  maxLength: 128
                  description: In place of the chain's ceiling.
                  example: "12.5"
              additionalProperties: false
      responses:
        "202":
          description: The replacement is stored
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: It is not in a slot, is already in a block, or cannot be replaced under the ceiling
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/resolve:
    post:
      operationId: resolveWithdrawal
      tags:
        - Withdrawals
      summary: Decide one that is in NEEDS_REVIEW
      description: Sluice looks again first. What it cannot verify takes two approvers. The outcome
        `pending` returns an unsigned withdrawal to the queue.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                reviewId:
                  type: string
                  minLength: 1
                  maxLength: 128
                outcome:
                  type: string
                  enum:
                    - pending
                    - paid
                    - not_paid
                txHash:
                  type: string
                  minLength: 1
                  maxLength: 256
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                confidentialNote:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Kept with the decision, for approvers only. It is in no event or webhook.
              required:
                - reviewId
                - outcome
                - note
              additionalProperties: false
      responses:
        "200":
          description: Decided, or waiting for another approver
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: "`proof_required`, `review_changed`, `contradicts_chain` or `transfer_taken`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/payouts:
    post:
      operationId: openPayout
      tags:
        - Withdrawals
      summary: Open a payout
      description: Create its withdrawals with its `payoutId`, and then submit it.
      security:
        - apiKey:
            - service
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                requestId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Your id for this request. Repeating it never acts twice, and it never expires.
              required:
                - requestId
              additionalProperties: false
      responses:
        "200":
          description: The payout
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payout"
        "201":
          description: The payout
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payout"
        "409":
          description: "`request_id_conflict`: another key opened it"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listPayouts
      tags:
        - Withdrawals
      summary: List payouts, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            enum:
              - OPEN
              - AWAITING_APPROVAL
              - APPROVED
              - REJECTED
          required: false
          name: status
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Payout"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/payouts/{id}:
    get:
      operationId: getPayout
      tags:
        - Withdrawals
      summary: Read a payout
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The payout
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payout"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/payouts/{id}/withdrawals:
    get:
      operationId: listPayoutWithdrawals
      tags:
        - Withdrawals
      summary: List a payout's rows, in the order in which they came
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Withdrawal"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/payouts/{id}/submit:
    post:
      operationId: submitPayout
      tags:
        - Withdrawals
      summary: Close a payout to new rows, and have it judged by its total
      security:
        - apiKey:
            - service
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: The payout
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payout"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_maker`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/payouts/{id}/approve:
    post:
      operationId: approvePayout
      tags:
        - Withdrawals
      summary: Approve a payout as a whole
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - note
              additionalProperties: false
      responses:
        "200":
          description: The payout
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payout"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`payout_open` or `already_decided`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/payouts/{id}/reject:
    post:
      operationId: rejectPayout
      tags:
        - Withdrawals
      summary: Reject a payout, and release the holds of the rows that wait for it
      description: An approver may, and so may the key that made it.
      security:
        - apiKey:
            - service
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - note
              additionalProperties: false
      responses:
        "200":
          description: The payout
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Payout"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_decided`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/credits:
    post:
      operationId: createCredit
      tags:
        - Ledger
      summary: Add to a user's available balance
      security:
        - apiKey:
            - ledger
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                requestId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Your id for this request. Repeating it never acts twice, and it never expires.
                userId:
                  type: string
                  minLength: 1
                  maxLength: 128
                asset:
                  type: string
                  minLength: 1
                  maxLength: 128
                amount:
                  type: string
                  maxLength: 128
                  description: A decimal in whole units. Never rounded.
                  example: "12.5"
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    minLength: 0
                    maxLength: 512
              required:
                - requestId
                - userId
                - asset
                - amount
              additionalProperties: false
      responses:
        "200":
          description: Accepted before with the same content, and shown as it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "201":
          description: New, and committed
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "202":
          description: It waits for approvers. A debit holds its amount
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "400":
          description: Malformed. Nothing is stored
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`request_id_conflict`: seen before with other content"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: Refused. That is stored, so a late duplicate gets the same answer
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: Overloaded. Repeat it with the same `requestId`
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: In recovery, or the result is unknown. Repeat it with the same `requestId`
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/debits:
    post:
      operationId: createDebit
      tags:
        - Ledger
      summary: Take from a user's available balance
      security:
        - apiKey:
            - ledger
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                requestId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Your id for this request. Repeating it never acts twice, and it never expires.
                userId:
                  type: string
                  minLength: 1
                  maxLength: 128
                asset:
                  type: string
                  minLength: 1
                  maxLength: 128
                amount:
                  type: string
                  maxLength: 128
                  description: A decimal in whole units. Never rounded.
                  example: "12.5"
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                metadata:
                  type: object
                  additionalProperties:
                    type: string
                    minLength: 0
                    maxLength: 512
              required:
                - requestId
                - userId
                - asset
                - amount
              additionalProperties: false
      responses:
        "200":
          description: Accepted before with the same content, and shown as it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "201":
          description: New, and committed
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "202":
          description: It waits for approvers. A debit holds its amount
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "400":
          description: Malformed. Nothing is stored
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`request_id_conflict`: seen before with other content"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: Refused. That is stored, so a late duplicate gets the same answer
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "429":
          description: Overloaded. Repeat it with the same `requestId`
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "503":
          description: In recovery, or the result is unknown. Repeat it with the same `requestId`
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/movements:
    get:
      operationId: listMovements
      tags:
        - Ledger
      summary: List credits and debits, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            enum:
              - AWAITING_APPROVAL
              - APPLIED
              - REJECTED
          required: false
          name: status
          in: query
        - schema:
            type: string
            enum:
              - credit
              - debit
          required: false
          name: kind
          in: query
        - schema:
            type: string
            enum:
              - any
            description: Those that went to approvers.
          required: false
          description: Those that went to approvers.
          name: review
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Movement"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/movements/{id}:
    get:
      operationId: getMovement
      tags:
        - Ledger
      summary: Read a credit or a debit
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: As it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/movements/{id}/approve:
    post:
      operationId: approveMovement
      tags:
        - Ledger
      summary: Approve a credit or a debit
      description: The key that made it can do neither.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - note
              additionalProperties: false
      responses:
        "200":
          description: Counted
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_decided`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/movements/{id}/reject:
    post:
      operationId: rejectMovement
      tags:
        - Ledger
      summary: Reject a credit or a debit
      description: The key that made it can do neither.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - note
              additionalProperties: false
      responses:
        "200":
          description: Counted
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Movement"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`already_decided`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/users/{userId}/balances:
    get:
      operationId: getBalances
      tags:
        - Ledger
      summary: Read a user's balances
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
      responses:
        "200":
          description: One for each asset that the user has ever had
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      type: object
                      properties:
                        asset:
                          type: string
                        available:
                          type: string
                          maxLength: 128
                          description: A decimal in whole units. Never rounded.
                          example: "12.5"
                        held:
                          type: string
                          maxLength: 128
                          description: A decimal in whole units. Never rounded.
                          example: "12.5"
                      required:
                        - asset
                        - available
                        - held
                required:
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/ledger/entries:
    get:
      operationId: listLedgerEntries
      tags:
        - Ledger
      summary: List postings, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 320
            description: One of user:ID:available, user:ID:held, wallet:LANE, cold:NETWORK:ADDRESS,
              in_transit:NETWORK:ADDRESS, uncollected, external, quarantine, refunding, house:fees,
              house:network_fees, house:treasury, house:unexplained.
          required: false
          description: One of user:ID:available, user:ID:held, wallet:LANE, cold:NETWORK:ADDRESS,
            in_transit:NETWORK:ADDRESS, uncollected, external, quarantine, refunding, house:fees,
            house:network_fees, house:treasury, house:unexplained.
          name: account
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: asset
          in: query
        - schema:
            type: string
            description: The id of what caused them.
          required: false
          description: The id of what caused them.
          name: subject
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/LedgerEntry"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposits:
    post:
      operationId: reportDeposit
      tags:
        - Deposits
      summary: Report a transfer that your indexer saw
      description: It is checked on chain where Sluice can read the chain. The transfer itself is the key,
        so a report is safe to repeat.
      security:
        - apiKey:
            - ledger
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositReport"
      responses:
        "200":
          description: Seen before, and shown as it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "201":
          description: New. Nothing is credited before its verdict
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "409":
          description: "`transaction_not_found` (repeat it later), `user_conflict`, `amount_conflict`,
            `possible_duplicate` or `deposits_disabled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "422":
          description: "`transfer_not_found`, `ambiguous_transfer`, `house_gas` or `house_transfer`. Nothing
            is stored"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listDeposits
      tags:
        - Deposits
      summary: List, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: userId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            enum:
              - CONFIRMING
              - SCREENING
              - CREDITED
              - QUARANTINED
              - REFUNDING
              - REFUNDED
              - VOID
              - BELOW_MINIMUM
          required: false
          name: status
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[\w+/=-]+$
          required: false
          name: txHash
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A whole id, user, deposit address or hash, whichever it is.
          required: false
          description: A whole id, user, deposit address or hash, whichever it is.
          name: q
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Deposit"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposits/{id}:
    get:
      operationId: getDeposit
      tags:
        - Deposits
      summary: Read one, with the step that its saga is at
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The deposit
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposits/{id}/release:
    post:
      operationId: releaseDeposit
      tags:
        - Deposits
      summary: Give a quarantined deposit to its user
      description: One that screening flagged stays `QUARANTINED` until the policy's `reviewQuorum` of
        approvers have asked. A report above a threshold takes the quorum of `policy.movements`.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                confidentialNote:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Kept with the decision, for approvers only. It is in no event or webhook.
                userId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Needed if the deposit has no user.
                ruledOut:
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 256
                  maxItems: 1000
                  description: "After `possibly_refunded`: the transactions that you found not to be its refund."
              required:
                - note
              additionalProperties: false
      responses:
        "200":
          description: Credited, or waiting for more approvers
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "403":
          description: "`own_request`: this key reported it"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_quarantined`, `refund_in_progress`, `possibly_refunded`, `unknown_user` or
            `user_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposits/{id}/refund:
    post:
      operationId: refundDeposit
      tags:
        - Deposits
      summary: Send a quarantined deposit to a stated address
      description: The address is validated now and screened before anything moves. Another refund can be
        ordered only after this one has failed.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                requestId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Your id for this request. Repeating it never acts twice, and it never expires.
                destination:
                  type: object
                  properties:
                    address:
                      type: string
                      minLength: 1
                      maxLength: 256
                    memo:
                      type:
                        - string
                        - "null"
                      minLength: 0
                      maxLength: 1024
                      description: A memo, comment or destination tag.
                  required:
                    - address
                  additionalProperties: false
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                confidentialNote:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Kept with the decision, for approvers only. It is in no event or webhook.
                ruledOut:
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 256
                  maxItems: 1000
                  description: "After `possibly_refunded`: the transactions that you found not to be its refund."
              required:
                - requestId
                - destination
                - note
              additionalProperties: false
      responses:
        "200":
          description: Ordered before, and shown as it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "201":
          description: Ordered
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "403":
          description: "`own_request`: this key reported it"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`not_quarantined`, `refund_in_progress`, `possibly_refunded` or `request_id_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposits/{id}/wake:
    post:
      operationId: wakeDeposit
      tags:
        - Deposits
      summary: Make its saga look again now
      description: For a screener that calls back when it has decided. It decides nothing itself.
      security:
        - apiKey:
            - ledger
        - apiKey:
            - operator
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The signal is on its way
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Deposit"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposit-addresses:
    post:
      operationId: addDepositAddress
      tags:
        - Deposits
      summary: Get a user's address, or say whose deposits one of your own receives
      description: A user gets the same address and memo at every call. Where Sluice can scan the chain,
        it watches the address from now on.
      security:
        - apiKey:
            - ledger
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositAddressRequest"
      responses:
        "200":
          description: Made or registered before, for the same user
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DepositAddress"
        "201":
          description: Made or registered
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DepositAddress"
        "409":
          description: "`cannot_collect`, `registration_disabled`, `user_conflict` or `deposits_disabled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listDepositAddresses
      tags:
        - Deposits
      summary: List addresses, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: userId
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/DepositAddress"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposit-addresses/batch:
    post:
      operationId: addDepositAddresses
      tags:
        - Deposits
      summary: Make or register many
      description: Items are answered one by one, in order. The batch is not atomic.
      security:
        - apiKey:
            - ledger
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                items:
                  type: array
                  items:
                    $ref: "#/components/schemas/DepositAddressRequest"
                  minItems: 1
                  maxItems: 1000
              required:
                - items
              additionalProperties: false
      responses:
        "200":
          description: What each item alone would have been answered
          content:
            application/json:
              schema:
                type: object
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      properties:
                        status:
                          type: integer
                        body:
                          anyOf:
                            - $ref: "#/components/schemas/DepositAddress"
                            - $ref: "#/components/schemas/Problem"
                      required:
                        - status
                        - body
                required:
                  - results
        "409":
          description: "`deposits_disabled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/holdings:
    get:
      operationId: listHoldings
      tags:
        - Deposits
      summary: List what is uncollected, by address and asset
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: Needs `chain`.
          required: false
          description: Needs `chain`.
          name: address
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: asset
          in: query
        - schema:
            type: string
            enum:
              - attention
            description: Only those with an obstacle or a finding.
          required: false
          description: Only those with an obstacle or a finding.
          name: needs
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Holding"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/holdings/totals:
    get:
      operationId: getHoldingTotals
      tags:
        - Deposits
      summary: Sum what is uncollected, by chain and asset
      security:
        - apiKey: []
      responses:
        "200":
          description: By the books
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/HoldingTotal"
                required:
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/holdings/accept:
    post:
      operationId: acceptHoldings
      tags:
        - Deposits
      summary: Close a deposit address's findings
      description: It moves no money. A shortfall was written off when it was found.
      security:
        - apiKey:
            - operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
                address:
                  type: string
                  minLength: 1
                  maxLength: 256
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - chain
                - address
                - note
              additionalProperties: false
      responses:
        "200":
          description: The address's holdings
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Holding"
                required:
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/collections:
    post:
      operationId: orderCollection
      tags:
        - Deposits
      summary: Collect all that a deposit address holds, screened or not
      description: "It moves money into the collecting wallet, and changes no deposit: one in quarantine
        stays there."
      security:
        - apiKey:
            - approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
                address:
                  type: string
                  minLength: 1
                  maxLength: 256
                asset:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: By default, all.
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - chain
                - address
                - note
              additionalProperties: false
      responses:
        "202":
          description: The collections that it began
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Withdrawal"
                required:
                  - data
        "409":
          description: "`cannot_collect`, `nothing_to_collect`, `collection_in_progress` or `in_recovery`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/collections/recover:
    post:
      operationId: recoverToken
      tags:
        - Deposits
      summary: Move a token that is not configured from a deposit address to the collecting wallet
      description: The collection's `asset` is the contract, and its amount is in base units.
      security:
        - apiKey:
            - operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
                address:
                  type: string
                  minLength: 1
                  maxLength: 256
                contract:
                  type: string
                  minLength: 1
                  maxLength: 256
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - chain
                - address
                - contract
                - note
              additionalProperties: false
      responses:
        "202":
          description: The collections that it began
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Withdrawal"
                required:
                  - data
        "409":
          description: "`cannot_collect`, `nothing_to_collect`, `collection_in_progress` or `in_recovery`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposit-watchers:
    get:
      operationId: listDepositWatchers
      tags:
        - Deposits
      summary: List what looks for deposits, and whether each works and keeps up
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/DepositWatcher"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/events:
    get:
      operationId: listEvents
      tags:
        - Events
      summary: Read everything that happened, oldest first
      description: A reader that continues from `nextCursor` never misses a commit. The cursor `now`
        starts after the newest event.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: false
          name: withdrawalId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: type
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: actor
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page, which is empty once the reader has caught up
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Event"
                  nextCursor:
                    type: string
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhooks:
    get:
      operationId: listWebhookReceivers
      tags:
        - Events
      summary: List webhook receivers, and how far behind each is
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page, by name
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/WebhookReceiver"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhooks/deliveries:
    get:
      operationId: listWebhookDeliveries
      tags:
        - Events
      summary: List events that a receiver has not taken, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: receiver
          in: query
        - schema:
            type: string
            enum:
              - retrying
              - failed
          required: false
          name: status
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/WebhookDelivery"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/webhooks/{name}/resend:
    post:
      operationId: resendWebhooks
      tags:
        - Events
      summary: Send again what a receiver has not taken
      description: Each is tried at once, and then retried for three more days.
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: name
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                eventId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Only this event. By default, all.
              additionalProperties: false
      responses:
        "202":
          description: How many will be sent
          content:
            application/json:
              schema:
                type: object
                properties:
                  deliveries:
                    type: integer
                required:
                  - deliveries
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reports/solvency:
    get:
      operationId: getSolvency
      tags:
        - Reports
      summary: Compare what users are owed with what the house holds
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            format: date-time
            description: Count what came before this time. By default, and at most, now.
          required: false
          description: Count what came before this time. By default, and at most, now.
          name: at
          in: query
        - schema:
            type: string
            enum:
              - json
              - csv
            default: json
          required: false
          name: format
          in: query
      responses:
        "200":
          description: The report
          content:
            application/json:
              schema:
                type: object
                properties:
                  at:
                    type: string
                    format: date-time
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Solvency"
                required:
                  - at
                  - data
            text/csv:
              schema:
                type: string
        "503":
          description: "`books_behind`. Repeat it later"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reports/trial-balance:
    get:
      operationId: getTrialBalance
      tags:
        - Reports
      summary: List every account's balance
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            format: date-time
            description: Count what came before this time. By default, and at most, now.
          required: false
          description: Count what came before this time. By default, and at most, now.
          name: at
          in: query
        - schema:
            type: string
            enum:
              - together
              - each
            default: together
            description: "`each` lists every user's accounts, in place of `users:available` and `users:held`."
          required: false
          description: "`each` lists every user's accounts, in place of `users:available` and `users:held`."
          name: users
          in: query
        - schema:
            type: string
            enum:
              - json
              - csv
            default: json
          required: false
          name: format
          in: query
      responses:
        "200":
          description: The report
          content:
            application/json:
              schema:
                type: object
                properties:
                  at:
                    type: string
                    format: date-time
                  totals:
                    type: array
                    items:
                      type: object
                      properties:
                        asset:
                          type: string
                        debit:
                          type: string
                          maxLength: 128
                          description: A decimal in whole units. Never rounded.
                          example: "12.5"
                        credit:
                          type: string
                          maxLength: 128
                          description: A decimal in whole units. Never rounded.
                          example: "12.5"
                      required:
                        - asset
                        - debit
                        - credit
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/TrialBalanceLine"
                required:
                  - at
                  - totals
                  - data
            text/csv:
              schema:
                type: string
        "503":
          description: "`books_behind`. Repeat it later"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reports/statement:
    get:
      operationId: getStatement
      tags:
        - Reports
      summary: List one user's movements, between opening and closing balances
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: asset
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - json
              - csv
            default: json
          required: false
          name: format
          in: query
      responses:
        "200":
          description: The report
          content:
            application/json:
              schema:
                type: object
                properties:
                  userId:
                    type: string
                  from:
                    type:
                      - string
                      - "null"
                    format: date-time
                  to:
                    type: string
                    format: date-time
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/StatementLine"
                required:
                  - userId
                  - from
                  - to
                  - data
            text/csv:
              schema:
                type: string
        "503":
          description: "`books_behind`. Repeat it later"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reports/fees:
    get:
      operationId: getFees
      tags:
        - Reports
      summary: Sum fees by period, chain and asset
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - day
              - month
            description: In UTC. It needs `from`.
          required: false
          description: In UTC. It needs `from`.
          name: by
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: asset
          in: query
        - schema:
            type: string
            enum:
              - json
              - csv
            default: json
          required: false
          name: format
          in: query
      responses:
        "200":
          description: The report
          content:
            application/json:
              schema:
                type: object
                properties:
                  from:
                    type:
                      - string
                      - "null"
                    format: date-time
                  to:
                    type: string
                    format: date-time
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/FeesLine"
                required:
                  - from
                  - to
                  - data
            text/csv:
              schema:
                type: string
        "503":
          description: "`books_behind`. Repeat it later"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reports/audit:
    get:
      operationId: getAudit
      tags:
        - Reports
      summary: List who did what, oldest first
      description: The whole period in one reply. `GET /v1/events` takes the same filters, and has pages.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: false
          name: withdrawalId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: type
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: actor
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - json
              - csv
            default: json
          required: false
          name: format
          in: query
      responses:
        "200":
          description: The report
          content:
            application/json:
              schema:
                type: object
                properties:
                  from:
                    type:
                      - string
                      - "null"
                    format: date-time
                  to:
                    type: string
                    format: date-time
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Event"
                required:
                  - from
                  - to
                  - data
            text/csv:
              schema:
                type: string
        "503":
          description: "`books_behind`. Repeat it later"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/exports/events:
    get:
      operationId: exportEvents
      tags:
        - Exports
      summary: Export events, oldest first
      description: If it fails midway the connection is cut, so a reply that ends cleanly is whole.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: false
          name: withdrawalId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: type
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: actor
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - csv
              - jsonl
            default: csv
          required: false
          name: format
          in: query
      responses:
        "200":
          description: A streamed file
          content:
            text/csv:
              schema:
                type: string
            application/x-ndjson:
              schema:
                type: string
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/exports/withdrawals:
    get:
      operationId: exportWithdrawals
      tags:
        - Exports
      summary: Export withdrawals, newest first
      description: If it fails midway the connection is cut, so a reply that ends cleanly is whole.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: requestId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: userId
          in: query
        - schema:
            type: string
            enum:
              - user
              - refund
              - top_up
              - sweep
              - collection
              - rebalance
              - skim
          required: false
          name: kind
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
          required: false
          name: lane
          in: query
        - schema:
            type: string
            enum:
              - REQUESTED
              - POLICY_REVIEW
              - HELD
              - WAITING_FOR_GAS
              - WAITING_FOR_LIQUIDITY
              - FAILED_RETRYABLE
              - ROUTED
              - SUBMITTED
              - PROVIDER_TIMEOUT
              - BROADCASTED
              - STUCK
              - REPLACED
              - CONFIRMING
              - NEEDS_REVIEW
              - CONFIRMED
              - FINALIZED
              - REJECTED
              - CANCELLED
              - PROVIDER_REJECTED
              - DROPPED
              - FAILED_FINAL
          required: false
          name: status
          in: query
        - schema:
            type: string
            enum:
              - pending
              - paid
              - not_paid
          required: false
          name: outcome
          in: query
        - schema:
            type: string
            enum:
              - open
            description: Those that wait for an approver.
          required: false
          description: Those that wait for an approver.
          name: review
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The hash of any of its attempts.
          required: false
          description: The hash of any of its attempts.
          name: txHash
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: The destination, in any spelling.
          required: false
          description: The destination, in any spelling.
          name: address
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A whole id, request id, user, destination or hash, whichever it is.
          required: false
          description: A whole id, request id, user, destination or hash, whichever it is.
          name: q
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - csv
              - jsonl
            default: csv
          required: false
          name: format
          in: query
      responses:
        "200":
          description: A streamed file
          content:
            text/csv:
              schema:
                type: string
            application/x-ndjson:
              schema:
                type: string
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/exports/entries:
    get:
      operationId: exportLedgerEntries
      tags:
        - Exports
      summary: Export ledger entries, newest first
      description: If it fails midway the connection is cut, so a reply that ends cleanly is whole.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 320
            description: One of user:ID:available, user:ID:held, wallet:LANE, cold:NETWORK:ADDRESS,
              in_transit:NETWORK:ADDRESS, uncollected, external, quarantine, refunding, house:fees,
              house:network_fees, house:treasury, house:unexplained.
          required: false
          description: One of user:ID:available, user:ID:held, wallet:LANE, cold:NETWORK:ADDRESS,
            in_transit:NETWORK:ADDRESS, uncollected, external, quarantine, refunding, house:fees,
            house:network_fees, house:treasury, house:unexplained.
          name: account
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: asset
          in: query
        - schema:
            type: string
            description: The id of what caused them.
          required: false
          description: The id of what caused them.
          name: subject
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - csv
              - jsonl
            default: csv
          required: false
          name: format
          in: query
      responses:
        "200":
          description: A streamed file
          content:
            text/csv:
              schema:
                type: string
            application/x-ndjson:
              schema:
                type: string
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/exports/deposits:
    get:
      operationId: exportDeposits
      tags:
        - Exports
      summary: Export deposits, newest first
      description: If it fails midway the connection is cut, so a reply that ends cleanly is whole.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: userId
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            enum:
              - CONFIRMING
              - SCREENING
              - CREDITED
              - QUARANTINED
              - REFUNDING
              - REFUNDED
              - VOID
              - BELOW_MINIMUM
          required: false
          name: status
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            pattern: ^[\w+/=-]+$
          required: false
          name: txHash
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            description: A whole id, user, deposit address or hash, whichever it is.
          required: false
          description: A whole id, user, deposit address or hash, whichever it is.
          name: q
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            enum:
              - csv
              - jsonl
            default: csv
          required: false
          name: format
          in: query
      responses:
        "200":
          description: A streamed file
          content:
            text/csv:
              schema:
                type: string
            application/x-ndjson:
              schema:
                type: string
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/chains:
    get:
      operationId: listChains
      tags:
        - Chains and lanes
      summary: List chains, with their assets and fees
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page, in the config's order
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Chain"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes:
    get:
      operationId: listLanes
      tags:
        - Chains and lanes
      summary: List lanes
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: chain
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page, in a fixed order
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Lane"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}:
    get:
      operationId: getLane
      tags:
        - Chains and lanes
      summary: Read one
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      responses:
        "200":
          description: The lane
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lane"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/pause:
    post:
      operationId: pauseLane
      tags:
        - Chains and lanes
      summary: Stop all automatic signing, and keep watching
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: The lane
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lane"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/resume:
    post:
      operationId: resumeLane
      tags:
        - Chains and lanes
      summary: Lift an operator's pause, and no other
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: The lane
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lane"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/sync:
    post:
      operationId: syncLane
      tags:
        - Chains and lanes
      summary: Accept what was unexplained, and go on from where the chain is
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                expectedNonce:
                  type: integer
                  minimum: 0
                  description: "On an ordered lane: the chain's next nonce, as you see it."
                expectedWriteOff:
                  type: array
                  items:
                    type: object
                    properties:
                      asset:
                        type: string
                        minLength: 1
                        maxLength: 128
                      amount:
                        type: string
                        maxLength: 128
                        description: A decimal in whole units. Never rounded.
                        example: "12.5"
                    required:
                      - asset
                      - amount
                    additionalProperties: false
                  maxItems: 1000
                  description: The `writeOff` that you read. Any other is refused.
              additionalProperties: false
      responses:
        "200":
          description: The lane
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lane"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`nonce_mismatch`, `not_settled` or `write_off_changed`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reconciliations:
    post:
      operationId: reconcile
      tags:
        - Chains and lanes
      summary: Compare the ledger with itself, and every lane with its chain
      security:
        - apiKey:
            - operator
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: What was found
          content:
            application/json:
              schema:
                type: object
                properties:
                  ok:
                    type: boolean
                  findings:
                    type: array
                    items:
                      $ref: "#/components/schemas/Finding"
                required:
                  - ok
                  - findings
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/sweep:
    post:
      operationId: sweepLane
      tags:
        - Chains and lanes
      summary: Pause a lane, and send what its wallet holds to its cold address
      description: It works while the lane is paused or frozen. Repeating it sweeps only what is left.
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                assets:
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 128
                  minItems: 1
                  maxItems: 100
                  description: By default, all.
              additionalProperties: false
      responses:
        "202":
          description: The lane's open sweeps, one for each asset. None if it is empty
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Withdrawal"
                required:
                  - data
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`no_cold_address` or `in_recovery`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/transfers:
    post:
      operationId: createTransfer
      tags:
        - Chains and lanes
      summary: Move an amount from a hot wallet to another, or to its cold address
      description: It is a withdrawal of kind `rebalance` or `skim`. Pauses and freezes hold it back.
      security:
        - apiKey:
            - operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                requestId:
                  type: string
                  minLength: 1
                  maxLength: 128
                  description: Your id for this request. Repeating it never acts twice, and it never expires.
                from:
                  type: string
                  minLength: 1
                  maxLength: 256
                  description: A lane.
                  example: ethereum:hot-1
                to:
                  type: string
                  minLength: 1
                  maxLength: 256
                  description: Another lane of that chain, or `cold` for the first's cold address.
                asset:
                  type: string
                  minLength: 1
                  maxLength: 128
                amount:
                  type: string
                  maxLength: 128
                  description: A decimal in whole units. Never rounded.
                  example: "12.5"
              required:
                - requestId
                - from
                - to
                - asset
                - amount
              additionalProperties: false
      responses:
        "200":
          description: Accepted before, and shown as it is now
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "201":
          description: New
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "404":
          description: An unknown lane
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "409":
          description: "`request_id_conflict`, or with nothing stored `insufficient_liquidity`,
            `no_cold_address` or `lane_paused`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/accept-removal:
    post:
      operationId: acceptRemoval
      tags:
        - Chains and lanes
      summary: Accept that a wallet left the config with money in it
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: The findings that this ended
          content:
            application/json:
              schema:
                type: object
                properties:
                  accepted:
                    type: array
                    items:
                      $ref: "#/components/schemas/Finding"
                required:
                  - accepted
        "404":
          description: No such removal is waiting
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/processes:
    get:
      operationId: listProcesses
      tags:
        - Processes
      summary: List the running processes, and the config that each runs
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page, in a fixed order
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Process"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/reloads:
    post:
      operationId: reload
      tags:
        - Processes
      summary: Have every process read its config file again
      description: Waits up to 25 s for their results. A process that refuses keeps its config.
      security:
        - apiKey:
            - operator
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: Each process's result
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Reload"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/slots:
    get:
      operationId: listRecentSlots
      tags:
        - Chains and lanes
      summary: Read a lane's recent slots
      description: Its last 32 slots, and up to 32 from the oldest that is not in a block yet.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Slot"
                required:
                  - data
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/findings:
    get:
      operationId: listFindings
      tags:
        - Chains and lanes
      summary: List what reconciliation has ever found, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/RecordedFinding"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/lanes/{id}/unexplained:
    get:
      operationId: getUnexplained
      tags:
        - Chains and lanes
      summary: See what a sync would accept and write off
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 256
            example: ethereum:hot-1
          required: true
          name: id
          in: path
      responses:
        "200":
          description: As of the lane's last reconciliation
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Unexplained"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/statistics/activity:
    get:
      operationId: getActivity
      tags:
        - Statistics
      summary: Read throughput and time to finality
      description: A withdrawal counts in the bucket in which it was accepted, by its outcome now. Busy
        buckets are sampled, so this is for charts and not for accounts.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            enum:
              - 5m
              - 1h
              - 24h
              - 7d
            description: By default, `1h`.
          required: false
          description: By default, `1h`.
          name: last
          in: query
      responses:
        "200":
          description: 60 buckets, oldest first. The last is still filling
          content:
            application/json:
              schema:
                type: object
                properties:
                  bucketSeconds:
                    type: integer
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/ActivityBucket"
                required:
                  - bucketSeconds
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/statistics/backlog:
    get:
      operationId: getBacklog
      tags:
        - Statistics
      summary: Count pending withdrawals by chain and status
      security:
        - apiKey: []
      responses:
        "200":
          description: Exact counts
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Backlog"
                required:
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/freezes:
    post:
      operationId: createFreeze
      tags:
        - Freezes
      summary: Stop signing for a chain, an asset, a user, or everything
      description: Once this returns, no process stores a new attempt in the scope. Withdrawals are still
        accepted and held, and watching goes on.
      security:
        - apiKey:
            - operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
                asset:
                  type: string
                  minLength: 1
                  maxLength: 128
                userId:
                  type: string
                  minLength: 1
                  maxLength: 128
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - note
              additionalProperties: false
      responses:
        "201":
          description: In force
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Freeze"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listFreezes
      tags:
        - Freezes
      summary: List, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            enum:
              - "true"
              - "false"
          required: false
          name: active
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Freeze"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/freezes/{id}/lift:
    post:
      operationId: liftFreeze
      tags:
        - Freezes
      summary: Lift one
      security:
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: Lifted
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Freeze"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/approve:
    post:
      operationId: approveWithdrawal
      tags:
        - Policy
      summary: Approve one that is in POLICY_REVIEW
      description: It takes `review.required` distinct approvers to approve, and one to reject. The key
        that created the withdrawal can do neither.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                reviewId:
                  type: string
                  minLength: 1
                  maxLength: 128
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                confidentialNote:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Kept with the decision, for approvers only. It is in no event or webhook.
              required:
                - reviewId
                - note
              additionalProperties: false
      responses:
        "200":
          description: Counted
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: "`review_changed`, `user_blocked` or `address_blocked`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/reject:
    post:
      operationId: rejectWithdrawal
      tags:
        - Policy
      summary: Reject it, and release its hold
      description: It takes `review.required` distinct approvers to approve, and one to reject. The key
        that created the withdrawal can do neither.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                reviewId:
                  type: string
                  minLength: 1
                  maxLength: 128
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
                confidentialNote:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Kept with the decision, for approvers only. It is in no event or webhook.
              required:
                - reviewId
                - note
              additionalProperties: false
      responses:
        "200":
          description: Counted
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: "`review_changed`, `in_recovery` or `possibly_paid`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/screening:
    get:
      operationId: getScreening
      tags:
        - Policy
      summary: See what each screener said, also after the decision
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: One for each screener that has taken it
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      type: object
                      properties:
                        screener:
                          type: string
                        ticket:
                          type: string
                          description: The screener's own id for it.
                        verdict:
                          type: string
                          enum:
                            - pending
                            - clear
                            - hit
                        details:
                          type: object
                          additionalProperties: {}
                      required:
                        - screener
                        - ticket
                        - verdict
                required:
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/withdrawals/{id}/travel-rule:
    put:
      operationId: supplyTravelRule
      tags:
        - Policy
      summary: Supply Travel Rule data after creating
      description: It is written once. Giving the same data again changes nothing.
      security:
        - apiKey:
            - service
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TravelRule"
      responses:
        "200":
          description: Stored
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Withdrawal"
        "409":
          description: "`travel_rule_final`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: getTravelRule
      tags:
        - Policy
      summary: Read Travel Rule data back
      description: Each read is an event.
      security:
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
          required: true
          name: id
          in: path
      responses:
        "200":
          description: As it was given
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TravelRule"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/decisions:
    get:
      operationId: listDecisions
      tags:
        - Policy
      summary: List approvers' decisions on withdrawals and deposits, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
          required: false
          name: subject
          in: query
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: false
          name: actor
          in: query
        - schema:
            type: string
            format: date-time
            description: At or after this time.
          required: false
          description: At or after this time.
          name: from
          in: query
        - schema:
            type: string
            format: date-time
            description: Before this time.
          required: false
          description: Before this time.
          name: to
          in: query
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Decision"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/policy:
    get:
      operationId: getPolicy
      tags:
        - Policy
      summary: See the rules that this process applies
      security:
        - apiKey:
            - operator
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
            description: Gives the rules of that version instead, with no blocked list.
          required: false
          description: Gives the rules of that version instead, with no blocked list.
          name: version
          in: query
      responses:
        "200":
          description: The rules
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
        "404":
          description: Unknown version
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/users/{userId}:
    get:
      operationId: getUser
      tags:
        - Policy
      summary: Read a user's standing and tier
      description: A user who was never set is unverified, with no tier.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
      responses:
        "200":
          description: The user
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: updateUser
      tags:
        - Policy
      summary: Set a user's standing or tier
      description: A field that is left out stays as it is. Once a block returns, no process stores an
        attempt that pays for the user. Only an approver can lift one.
      security:
        - apiKey:
            - service
        - apiKey:
            - operator
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                standing:
                  type: string
                  enum:
                    - verified
                    - unverified
                    - blocked
                tier:
                  type:
                    - string
                    - "null"
                  minLength: 1
                  maxLength: 128
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: In force
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/users/{userId}/limits:
    get:
      operationId: getLimits
      tags:
        - Policy
      summary: Read a user's limits, and how much of each is used
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
      responses:
        "200":
          description: One for each asset that the policy limits
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/UserLimit"
                required:
                  - data
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/users/{userId}/addresses:
    post:
      operationId: registerAddress
      tags:
        - Policy
      summary: Add an address to a user's book
      description: Every spelling of an address is one entry. Another memo makes another entry.
      security:
        - apiKey:
            - service
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                address:
                  type: string
                  minLength: 1
                  maxLength: 256
                memo:
                  type:
                    - string
                    - "null"
                  minLength: 0
                  maxLength: 1024
                  description: A memo, comment or destination tag.
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
                label:
                  type: string
                  minLength: 1
                  maxLength: 128
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - address
                - chain
              additionalProperties: false
      responses:
        "200":
          description: It was there already, and is unchanged
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SavedAddress"
        "201":
          description: Added, and yet to be confirmed
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SavedAddress"
        "409":
          description: "`subaccount_conflict`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listAddresses
      tags:
        - Policy
      summary: List a user's book, newest first
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/SavedAddress"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/users/{userId}/addresses/{id}/confirm:
    post:
      operationId: confirmAddress
      tags:
        - Policy
      summary: Confirm it, which starts its waiting period
      security:
        - apiKey:
            - service
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SavedAddress"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/users/{userId}/addresses/{id}/remove:
    post:
      operationId: removeAddress
      tags:
        - Policy
      summary: Remove it
      security:
        - apiKey:
            - service
        - apiKey:
            - operator
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: userId
          in: path
        - schema:
            type: string
          required: true
          name: id
          in: path
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              additionalProperties: false
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SavedAddress"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/keys:
    get:
      operationId: listKeys
      tags:
        - Policy
      summary: List the API keys, without their secrets
      security:
        - apiKey:
            - operator
        - apiKey:
            - approver
      parameters:
        - schema:
            type: string
            maxLength: 256
            description: An earlier `nextCursor`.
          required: false
          description: An earlier `nextCursor`.
          name: cursor
          in: query
        - schema:
            type: integer
            minimum: 1
            maximum: 1000
            description: By default, 100.
          required: false
          description: By default, 100.
          name: limit
          in: query
      responses:
        "200":
          description: A page, in the config's order
          content:
            application/json:
              schema:
                type: object
                properties:
                  data:
                    type: array
                    items:
                      $ref: "#/components/schemas/Key"
                  nextCursor:
                    type:
                      - string
                      - "null"
                required:
                  - data
                  - nextCursor
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/keys/{name}/revoke:
    post:
      operationId: revokeKey
      tags:
        - Policy
      summary: Revoke a key, for good
      description: Once it returns, no process takes a new request with that key. An operator can revoke
        any key, and any key itself.
      security:
        - apiKey: []
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 128
          required: true
          name: name
          in: path
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                note:
                  type: string
                  minLength: 1
                  maxLength: 1000
                  description: Why, for the audit trail. Every key and webhook can read it.
              required:
                - note
              additionalProperties: false
      responses:
        "200":
          description: Revoked
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Key"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/providers/{name}/webhook:
    post:
      operationId: receiveProviderWebhook
      tags:
        - Providers
      summary: Take a provider's notification
      description: The provider's signature stands in for a key. A notification makes Sluice look sooner,
        and never moves money by itself.
      security: []
      parameters:
        - schema:
            type: string
          required: true
          name: name
          in: path
      responses:
        "200":
          description: Stored
          content:
            application/json:
              schema:
                type: object
                properties:
                  repeated:
                    type: boolean
                required:
                  - repeated
        "401":
          description: "`invalid_signature`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        "404":
          description: Unknown
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /healthz:
    get:
      operationId: getHealth
      tags:
        - Service
      summary: Is the process alive?
      security: []
      responses:
        "200":
          description: Yes
          content:
            application/json:
              schema:
                type: object
                properties:
                  ok:
                    type: boolean
                required:
                  - ok
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /readyz:
    get:
      operationId: getReadiness
      tags:
        - Service
      summary: Does the database answer, and take writes?
      description: A chain's outage does not change the answer.
      security: []
      responses:
        "200":
          description: Yes
          content:
            application/json:
              schema:
                type: object
                properties:
                  ok:
                    type: boolean
                required:
                  - ok
        "503":
          description: No
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /metrics:
    get:
      operationId: getMetrics
      tags:
        - Service
      summary: Prometheus metrics
      description: It needs a key, because it shows the wallets' balances.
      security:
        - apiKey: []
      responses:
        "200":
          description: The text format
          content:
            text/plain:
              schema:
                type: string
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/me:
    get:
      operationId: getCaller
      tags:
        - Service
      summary: Read your key's name and roles
      security:
        - apiKey: []
      responses:
        "200":
          description: The key
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                  roles:
                    type: array
                    items:
                      type: string
                      enum:
                        - service
                        - ledger
                        - operator
                        - approver
                        - viewer
                  limited:
                    type: boolean
                    description: It may act only on some chains or assets.
                required:
                  - name
                  - roles
                  - limited
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /openapi.json:
    get:
      operationId: getOpenApi
      tags:
        - Service
      summary: Read this API in OpenAPI 3.1
      security: []
      responses:
        "200":
          description: The document
          content:
            application/json:
              schema:
                type: object
                additionalProperties: {}
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /docs:
    get:
      operationId: getReference
      tags:
        - Service
      summary: Read this API as a web page
      security: []
      responses:
        "200":
          description: The page
          content:
            text/html:
              schema:
                type: string
        4XX:
          description: A bad request, a missing key or role, or a limit
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: An outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
webhooks:
  withdrawal.updated:
    post:
      operationId: onWithdrawalUpdated
      tags:
        - Webhooks
      summary: A withdrawal passed a status, or someone acted on it
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WithdrawalUpdatedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  review.opened:
    post:
      operationId: onReviewOpened
      tags:
        - Webhooks
      summary: A withdrawal needs approvers
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReviewOpenedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.updated:
    post:
      operationId: onLaneUpdated
      tags:
        - Webhooks
      summary: A lane's health changed, or it paused or resumed by itself
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneUpdatedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.added:
    post:
      operationId: onLaneAdded
      tags:
        - Webhooks
      summary: A wallet joined the config, or came back
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneAddedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.retired:
    post:
      operationId: onLaneRetired
      tags:
        - Webhooks
      summary: No running process has a wallet in its config any more
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneRetiredEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.removal_accepted:
    post:
      operationId: onLaneRemovalAccepted
      tags:
        - Webhooks
      summary: An operator accepted that a wallet left the config with money in it
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneRemovalAcceptedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.paused:
    post:
      operationId: onLanePaused
      tags:
        - Webhooks
      summary: An operator paused a lane
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LanePausedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.resumed:
    post:
      operationId: onLaneResumed
      tags:
        - Webhooks
      summary: An operator resumed a lane
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneResumedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.synced:
    post:
      operationId: onLaneSynced
      tags:
        - Webhooks
      summary: An operator accepted what was unexplained
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneSyncedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  freeze.created:
    post:
      operationId: onFreezeCreated
      tags:
        - Webhooks
      summary: A freeze began
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/FreezeCreatedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  freeze.lifted:
    post:
      operationId: onFreezeLifted
      tags:
        - Webhooks
      summary: A freeze ended
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/FreezeLiftedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  reconciliation.finding:
    post:
      operationId: onReconciliationFinding
      tags:
        - Webhooks
      summary: Something could not be explained
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReconciliationFindingEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  reconciliation.completed:
    post:
      operationId: onReconciliationCompleted
      tags:
        - Webhooks
      summary: An operator's reconciliation ended
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReconciliationCompletedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  recovery.started:
    post:
      operationId: onRecoveryStarted
      tags:
        - Webhooks
      summary: A forgotten payment was found at start-up
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RecoveryStartedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  policy.decided:
    post:
      operationId: onPolicyDecided
      tags:
        - Webhooks
      summary: Policy ruled on a withdrawal
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PolicyDecidedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  policy.changed:
    post:
      operationId: onPolicyChanged
      tags:
        - Webhooks
      summary: Other rules came into force
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PolicyChangedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  travel_rule.supplied:
    post:
      operationId: onTravelRuleSupplied
      tags:
        - Webhooks
      summary: Travel Rule data was given
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TravelRuleSuppliedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  travel_rule.read:
    post:
      operationId: onTravelRuleRead
      tags:
        - Webhooks
      summary: Travel Rule data was read
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TravelRuleReadEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  user.updated:
    post:
      operationId: onUserUpdated
      tags:
        - Webhooks
      summary: A user's standing or tier was set
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UserUpdatedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  address.registered:
    post:
      operationId: onAddressRegistered
      tags:
        - Webhooks
      summary: An address was added to an address book
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AddressRegisteredEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  address.confirmed:
    post:
      operationId: onAddressConfirmed
      tags:
        - Webhooks
      summary: An address in an address book was confirmed
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AddressConfirmedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  address.removed:
    post:
      operationId: onAddressRemoved
      tags:
        - Webhooks
      summary: An address was removed from an address book
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AddressRemovedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  payout.submitted:
    post:
      operationId: onPayoutSubmitted
      tags:
        - Webhooks
      summary: A payout was closed to new rows, and judged
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PayoutSubmittedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  payout.approved:
    post:
      operationId: onPayoutApproved
      tags:
        - Webhooks
      summary: An approver approved a payout
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PayoutApprovedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  payout.rejected:
    post:
      operationId: onPayoutRejected
      tags:
        - Webhooks
      summary: A payout was rejected
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PayoutRejectedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  key.revoked:
    post:
      operationId: onKeyRevoked
      tags:
        - Webhooks
      summary: An API key was revoked
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/KeyRevokedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  credit.applied:
    post:
      operationId: onCreditApplied
      tags:
        - Webhooks
      summary: A user's balance was credited
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CreditAppliedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  debit.applied:
    post:
      operationId: onDebitApplied
      tags:
        - Webhooks
      summary: A user's balance was debited
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DebitAppliedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  movement.awaiting_approval:
    post:
      operationId: onMovementAwaitingApproval
      tags:
        - Webhooks
      summary: A credit or a debit needs approvers
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MovementAwaitingApprovalEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  movement.approved:
    post:
      operationId: onMovementApproved
      tags:
        - Webhooks
      summary: An approver approved a credit or a debit
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MovementApprovedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  movement.rejected:
    post:
      operationId: onMovementRejected
      tags:
        - Webhooks
      summary: An approver rejected a credit or a debit
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MovementRejectedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  deposit.updated:
    post:
      operationId: onDepositUpdated
      tags:
        - Webhooks
      summary: A deposit or its refund changed
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositUpdatedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  deposit.disputed:
    post:
      operationId: onDepositDisputed
      tags:
        - Webhooks
      summary: A reported deposit was not booked
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositDisputedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  deposit_address.added:
    post:
      operationId: onDepositAddressAdded
      tags:
        - Webhooks
      summary: An address is watched for a user
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositAddressAddedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  deposit_address.prefunded:
    post:
      operationId: onDepositAddressPrefunded
      tags:
        - Webhooks
      summary: An address already held money that no deposit explains
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositAddressPrefundedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  deposit_address.accepted:
    post:
      operationId: onDepositAddressAccepted
      tags:
        - Webhooks
      summary: An operator closed an address's findings
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DepositAddressAcceptedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  lane.swept:
    post:
      operationId: onLaneSwept
      tags:
        - Webhooks
      summary: An operator started a sweep
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LaneSweptEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  cold.changed:
    post:
      operationId: onColdChanged
      tags:
        - Webhooks
      summary: A cold address's balance changed by other means than Sluice's transfers
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ColdChangedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  balance.low:
    post:
      operationId: onBalanceLow
      tags:
        - Webhooks
      summary: A wallet fell under its low mark
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BalanceLowEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  balance.restored:
    post:
      operationId: onBalanceRestored
      tags:
        - Webhooks
      summary: A wallet is above its low mark again
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BalanceRestoredEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  top_up.blocked:
    post:
      operationId: onTopUpBlocked
      tags:
        - Webhooks
      summary: A top-up is needed and cannot start
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TopUpBlockedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  history.archived:
    post:
      operationId: onHistoryArchived
      tags:
        - Webhooks
      summary: Old events or signed bytes were moved to a file
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HistoryArchivedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  webhook.resent:
    post:
      operationId: onWebhookResent
      tags:
        - Webhooks
      summary: An operator sent deliveries again
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookResentEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  config.changed:
    post:
      operationId: onConfigChanged
      tags:
        - Webhooks
      summary: A process took a config that differs from the one before it
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConfigChangedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  config.refused:
    post:
      operationId: onConfigRefused
      tags:
        - Webhooks
      summary: A process could not reload, and kept its config
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConfigRefusedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
  config.reload_requested:
    post:
      operationId: onConfigReloadRequested
      tags:
        - Webhooks
      summary: An operator asked every process to reload
      security: []
      parameters:
        - schema:
            type: string
            description: The event's `id`, the same at every try.
          required: true
          description: The event's `id`, the same at every try.
          name: webhook-id
          in: header
        - schema:
            type: string
            description: When this try was made, in Unix seconds.
          required: true
          description: When this try was made, in Unix seconds.
          name: webhook-timestamp
          in: header
        - schema:
            type: string
            description: "As in Standard Webhooks: one for each secret, between spaces."
          required: true
          description: "As in Standard Webhooks: one for each secret, between spaces."
          name: webhook-signature
          in: header
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ConfigReloadRequestedEvent"
      responses:
        2XX:
          description: Taken. It may still come again, and in any order
        4XX:
          description: Not taken. As after any other answer, it is retried for three days
