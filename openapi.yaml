# Made from src/api/routes by `npm run openapi`.
openapi: 3.1.0
info:
  title: Sluice
  version: 0.1.0
  summary: A withdrawal gateway for exchanges and custodians
  description: "Amounts are decimal strings in whole units, and are never rounded. Times are RFC 3339.
    An unknown field or query parameter is a 400. After a 429, a 503 or no reply, repeat the same
    request. Branch on a withdrawal's `outcome`: every other enum may grow."
components:
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
  schemas:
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
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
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
        - status
        - outcome
        - reason
        - review
        - lane
        - backend
        - txHash
        - attempts
        - networkFee
        - debited
        - delivered
        - version
        - metadata
        - createdAt
        - updatedAt
        - completedAt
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
        storedAt:
          type: string
          format: date-time
      required:
        - kind
        - nonce
        - txHash
        - providerId
        - replaces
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
          type: string
          description: Stable. Branch on this, and not on `detail`.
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
        travelRule:
          $ref: "#/components/schemas/TravelRule"
        metadata:
          type: object
          additionalProperties:
            type: string
            minLength: 0
            maxLength: 512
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
        and only an approver can read it back. Without `policy.travelRule` it is not kept.'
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
          description: "`api`, `chain`, or a provider's name."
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
        - from
        - to
        - memo
        - seenBy
        - status
        - reason
        - hits
        - approvals
        - releasedBy
        - refunds
        - saga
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
        createdAt:
          type: string
          format: date-time
      required:
        - id
        - chain
        - address
        - memo
        - userId
        - createdAt
    Event:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          example: withdrawal.updated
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
          additionalProperties: {}
      required:
        - id
        - type
        - timestamp
        - actor
        - note
        - data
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
        retrying:
          type: integer
        failed:
          type: integer
          description: Deliveries that Sluice has given up on.
      required:
        - name
        - behindSince
        - failingSince
        - lastError
        - retrying
        - failed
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
            required:
              - asset
              - decimals
              - contract
              - fee
              - minimum
        explorer:
          type:
            - string
            - "null"
          description: A link with `{txHash}` in it.
        queueDepth:
          type: integer
          description: Withdrawals that are waiting for a lane.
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
        pausedBy:
          type: array
          items:
            type: string
            enum:
              - stuck
              - gap
              - operator
              - reconciliation
        problem:
          anyOf:
            - $ref: "#/components/schemas/Reason"
            - type: "null"
          description: Why it could not be checked, or its wallet read. It clears by itself.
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
      required:
        - id
        - chain
        - chainId
        - sourceAddress
        - backend
        - status
        - health
        - pausedBy
        - problem
        - confirmedNonce
        - nextReservedNonce
        - oldestPendingNonce
        - oldestPendingAgeSeconds
        - replacementAttempts
        - inFlight
        - balances
        - lastReconciledAt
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
      required:
        - id
        - code
        - message
        - foundAt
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
          required:
            - version
            - size
            - problem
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
      required:
        - userId
        - standing
        - tier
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  waitsFor:
                    type: string
                    enum:
                      - travelRule
                      - screening
                      - approval
                    description: The first thing that the policy would have it wait for.
                required:
                  - amount
                  - fee
                  - total
                  - destination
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
      description: The hold is released only once the drop is final, because the payment can win until then.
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
          description: "`proof_required`, `review_changed` or `contradicts_chain`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
            description: One of user:ID:available, user:ID:held, wallet:LANE, external, quarantine, refunding,
              house:fees, house:network_fees, house:treasury, house:unexplained.
          required: false
          description: One of user:ID:available, user:ID:held, wallet:LANE, external, quarantine, refunding,
            house:fees, house:network_fees, house:treasury, house:unexplained.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
          description: "`transfer_not_found` or `ambiguous_transfer`. Nothing is stored"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        approvers have asked.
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/deposit-addresses:
    post:
      operationId: addDepositAddress
      tags:
        - Deposits
      summary: Say whose deposits an address, or one memo at it, receives
      description: Where Sluice can scan the chain, it watches the address from now on.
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
                chain:
                  type: string
                  minLength: 1
                  maxLength: 128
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
                userId:
                  type: string
                  minLength: 1
                  maxLength: 128
              required:
                - chain
                - address
                - userId
              additionalProperties: false
      responses:
        "200":
          description: Registered before, to the same user
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DepositAddress"
        "201":
          description: Registered
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DepositAddress"
        "409":
          description: "`user_conflict` or `deposits_disabled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
            description: One of user:ID:available, user:ID:held, wallet:LANE, external, quarantine, refunding,
              house:fees, house:network_fees, house:treasury, house:unexplained.
          required: false
          description: One of user:ID:available, user:ID:held, wallet:LANE, external, quarantine, refunding,
            house:fees, house:network_fees, house:treasury, house:unexplained.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
                expectedNonce:
                  type: integer
                  minimum: 0
                  description: "On an ordered lane: the chain's next nonce, as you see it."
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
          description: "`nonce_mismatch` or `not_settled`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
          description: "`travel_rule_final` or `travel_rule_not_configured`"
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
              additionalProperties: false
      responses:
        "200":
          description: In force
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                  description: Why, for the audit trail.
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /readyz:
    get:
      operationId: getReadiness
      tags:
        - Service
      summary: Does the database answer?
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
                required:
                  - name
                  - roles
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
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
        default:
          description: A bad request, a missing key or role, a limit, or an outage
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
webhooks: {}
